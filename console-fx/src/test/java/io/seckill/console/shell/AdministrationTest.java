package io.seckill.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.console.text.Messages;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.SecretApi;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.RouteLimit;
import io.seckill.model.defence.RouteSwitch;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.model.shop.ShopPlace;
import io.seckill.model.staff.StaffMember;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.SigningSecret;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.webhook.Receiver;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Defences, settings and a whole campaign, all by clicking. */
@Slow
class AdministrationTest {
    private static final String PASSWORD = "a long password";

    @TempDir
    static Path home;

    private static TestNode node;
    private static AdminClient admin;
    private static User owner;

    @BeforeAll
    static void open() throws Exception {
        node = TestNode.start(Map.of("SECKILL_WEBHOOK_ALLOW", "127.0.0.1"));
        admin = AdminClient.withToken(node.url(), node.admin().token());
        owner = User.beside(node, home);
    }

    @AfterAll
    static void close() {
        try {
            owner.close();
        } finally {
            node.close();
        }
    }

    @Test
    void aLimitIsChangedAndReset() {
        owner.click("go-defences")
                .click("rate_limits")
                .type("search", "GET /api/time")
                .holdsRows("limits", 2);
        owner.clickText("Set a countdown")
                .click("edit")
                .type("burst", "7")
                .click("submit")
                .sees("Changed");
        assertThat(changedLimits())
                .singleElement()
                .satisfies(limit -> assertThat(limit.rate().burst()).isEqualTo(7));

        owner.click("reset");
        assertThat(Eventually.get(AdministrationTest::changedLimits, List::isEmpty))
                .isEmpty();
    }

    @Test
    void aBanIsExplainedSetAndLifted() {
        owner.click("go-defences")
                .click("bans")
                .click("new-ban")
                .type("target", "nobody")
                .click("submit");
        owner.isAtFault("target")
                .sees("Must be a shopper")
                .type("target", "203.0.113.0/24")
                .click("submit")
                .holdsRows("ban-list", 1);
        assertThat(admin.defence().bans(null).items()).extracting(Ban::target).containsExactly("203.0.113.0/24");

        owner.clickText("203.0.113.0/24").click("lift").holdsRows("ban-list", 0);
    }

    @Test
    void aRouteIsSwitchedOffAndOn() {
        RouteSwitch first = admin.defence().switches().get(0);
        String route = first.route();
        String name = Messages.route(route, first.summary());
        owner.click("go-defences").click("degrade_switches").clickText(name);
        owner.click("switch-off").sees(name + "” is refused").click("submit").sees("Switched off");
        assertThat(admin.defence().switches().get(0).enabled()).isFalse();

        owner.click("switch-on");
        assertThat(Eventually.get(() -> admin.defence().switches().get(0), RouteSwitch::enabled)
                        .route())
                .isEqualTo(route);
    }

    @Test
    void aWebhooksLogFillsByItselfAndShowsEachMessage() {
        try (Receiver receiver = new Receiver()) {
            owner.click("go-settings").click("webhooks").click("new-webhook").type("url", receiver.url());
            owner.click("submit").reads("revealed", "whsec_").click("cancel").holdsRows("endpoints", 1);
            // Without the sales' events, which would move the rows at a moment of their own.
            admin.webhooks()
                    .edit(
                            admin.webhooks().list().get(0).id(),
                            new NewWebhook(
                                    receiver.url(), List.of(WebhookEvent.ORDER_HELD, WebhookEvent.ORDER_PAID), true));
            String orderId = node.sale(5).hold(node.shopper(), 1).orderId();
            admin.orders().pay(orderId, new NewPayment("bank-1", 1000, 0, 0, null));

            owner.clickText("Order paid").click("details").sees(orderId).click("cancel");
            owner.click("delete").click("submit").holdsRows("endpoints", 0);
        }
    }

    @Test
    void aWebhookThatAnswers410IsAnnouncedOnEveryScreenUntilItIsSwitchedOn() {
        try (Receiver receiver = new Receiver()) {
            receiver.status = 410;
            String id = admin.webhooks()
                    .create(new NewWebhook(receiver.url(), List.of(WebhookEvent.ORDER_HELD), true))
                    .id();
            node.sale(1).hold(node.shopper(), 1);

            owner.click("go-products").reads("webhook-notice", "Webhook " + id + " answered 410");

            receiver.status = 204;
            owner.click("go-settings").click("webhooks").sees("Answered 410");
            owner.click("edit").click("enabled").click("submit").findsNo("webhook-notice");
            owner.click("delete").click("submit").holdsRows("endpoints", 0);
        }
    }

    @Test
    void aSecretIsReplacedWithAnOverlapThatCanBeEnded() {
        admin.orders().setCheckout(new CheckoutEdit("https://pay.example/start"));
        SecretApi secret = admin.webhooks().checkoutSecret();
        owner.click("go-settings").click("shop").click("replace-secret").choose("overlap", "In an hour");

        String shown =
                owner.click("submit").sees("An earlier secret also holds until").text("revealed");
        assertThat(secret.get().oldValidUntil())
                .isBetween(Instant.now().plusSeconds(3000), Instant.now().plusSeconds(3601));

        owner.click("cancel")
                .click("replace-secret")
                .click("end-old")
                .reads("revealed", shown)
                .click("cancel");
        assertThat(secret.get()).isEqualTo(new SigningSecret(shown, null));
    }

    @Test
    void preflightFaultsACheckoutUntilTheShopsAddressIsStated() {
        admin.orders().setCheckout(new CheckoutEdit("https://pay.example/start"));
        node.sale(node.terms(1).put("startsAt", Instant.now().plusSeconds(900).toString()));
        owner.click("go-preflight").sees("The checkout would send shoppers back to http://127.0.0.1");

        owner.click("go-settings").click("shop").click("edit-place").type("publicUrl", "https://shop.example/");
        owner.type("phoneRegion", "XX").click("submit").isAtFault("phoneRegion");
        owner.type("phoneRegion", "DE").click("submit").findsNo("submit");

        assertThat(admin.shop().place()).isEqualTo(new ShopPlace("DE", "https://shop.example", "America/St_Johns"));
        owner.click("go-preflight").sees("Winners can pay by");
    }

    @Test
    void aKeyIsShownOnceRevokedAndLogged() {
        owner.click("go-settings")
                .click("api_keys")
                .click("new-key")
                .type("name", "Warehouse")
                .choose("role", "Merchant");
        AdminClient program =
                AdminClient.withToken(node.url(), owner.click("submit").text("revealed"));
        assertThat(program.staff().me().role()).isEqualTo(Role.MERCHANT);

        owner.click("cancel")
                .clickText("Warehouse")
                .click("revoke")
                .click("submit")
                .holdsRows("keys", 0);
        assertThat(admin.staff().keys(null).items()).isEmpty();
        owner.click("change_log")
                .clickText("Revoke an API key")
                .click("details")
                .sees("Revoke an API key · ")
                .click("cancel");
    }

    @Test
    void aMemberIsAddedPromotedAndRemoved() {
        owner.click("go-settings")
                .click("staff")
                .click("new-member")
                .type("username", "packer")
                .type("password", PASSWORD);
        owner.click("submit")
                .holdsRows("members", 2)
                .clickText("packer")
                .click("edit")
                .choose("role", "Merchant");
        owner.click("submit").findsNo("submit");
        assertThat(admin.staff().list(null).items())
                .extracting(StaffMember::role)
                .contains(Role.MERCHANT);

        owner.click("remove").click("submit").holdsRows("members", 1);
    }

    @Test
    void aWholeCampaignIsPausedResumedAndEnded() {
        Instant now = Instant.now();
        List<NewSale> sales = Stream.of(now, now.plusSeconds(1800))
                .map(start -> NewSale.of(node.product(5), 100, 5, start, now.plusSeconds(3600)))
                .toList();
        Campaign campaign =
                admin.sales().createCampaign(new NewCampaign("Spring", CampaignKind.SLOTS, null, null, sales));
        Supplier<Stream<SaleState>> states =
                () -> admin.sales().campaign(campaign.id()).sales().stream().map(Sale::state);
        owner.click("go-schedule").type("search", campaign.sales().get(0).id()).holdsRows("timeline", 3);
        owner.clickText("Kettle").click("to-live").reads("state", "Open");

        owner.click("pause").choose("scope", "All 2 sales").click("submit").findsNo("submit");
        assertThat(states.get()).containsExactly(SaleState.PAUSED, SaleState.PAUSED);
        owner.click("resume").choose("scope", "All 2 sales").click("submit").findsNo("submit");
        assertThat(states.get()).containsExactly(SaleState.OPEN, SaleState.SCHEDULED);
        owner.reads("state", "Open")
                .click("end")
                .choose("scope", "All 2 sales")
                .click("submit")
                .findsNo("submit");
        assertThat(states.get()).containsExactly(SaleState.ENDED, SaleState.ENDED);
    }

    private static List<RouteLimit> changedLimits() {
        return admin.defence().limits().stream()
                .filter(limit -> !limit.rate().equals(limit.defaultRate()))
                .toList();
    }
}
