package io.seckill.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.DialogSites;
import io.seckill.console.fixture.Keyboard;
import io.seckill.console.fixture.User;
import io.seckill.model.Role;
import io.seckill.model.account.OidcSetup;
import io.seckill.model.client.AdminClient;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.order.Order;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.VariantEdit;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.model.staff.StaffEdit;
import io.seckill.model.staff.StaffMember;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.server.catalog.Photos;
import io.seckill.server.delivery.Resellers;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.seckill.server.staff.TestAuthenticator;
import io.seckill.server.webhook.Receiver;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Opens every dialog of the console and works it by {@link Keyboard}. The last test names any that the others miss. */
@Slow
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EveryDialogTest {
    private static final String PASSWORD = "a long password";
    private static final int LAST = Integer.MAX_VALUE;

    @TempDir
    static Path home;

    private static Vertx vertx;
    private static StripeStandIn stripe;
    private static TestNode node;
    private static AdminClient admin;
    private static StaffMember owner;
    private static User user;
    private static Keyboard keyboard;

    @BeforeAll
    static void open() throws Exception {
        vertx = Vertx.vertx();
        stripe = StripeStandIn.start(vertx);
        Map<String, String> settings = new HashMap<>(stripe.environment());
        settings.put("SECKILL_WEBHOOK_ALLOW", "127.0.0.1");
        node = TestNode.start(settings);
        admin = AdminClient.withToken(node.url(), node.admin().token());
        node.admin()
                .send("PUT", "/api/admin/payment-providers/stripe", stripe.keys())
                .expect(200);
        owner = admin.staff().create(new NewStaffMember("typist", PASSWORD, Role.OWNER));
        user = new User(home).onLaptop();
        user.type("server", node.url().toString())
                .type("username", owner.username())
                .type("password", PASSWORD)
                .click("submit")
                .finds("home");
        keyboard = new Keyboard(user);
    }

    @AfterEach
    void findsNothingAmiss() {
        List<String> faults = List.copyOf(keyboard.faults());
        keyboard.faults().clear();
        keyboard.closeAll();
        assertThat(faults).isEmpty();
    }

    @AfterAll
    static void close() {
        try {
            user.close();
        } finally {
            node.close();
            vertx.close().await();
        }
    }

    private static User inSchedule(String words) {
        return user.click("go-schedule").type("search", words).selectsRow("timeline", words);
    }

    @Test
    void products() throws IOException {
        admin.products().create(article("Scarf"));
        user.click("go-products").type("search", "Scarf").selectsRow("products", "Scarf");
        keyboard.tries("new-product", "edit");

        user.desktop()
                .willChoose(Files.writeString(
                        home.resolve("goods.csv"), "sku,name,price,currency,stock\nJ-1,Jug,5,EUR,3\n"));
        user.click("import")
                .reads("import-summary", "1 new")
                .click("match-columns")
                .finds("column-sku");
        keyboard.triesThisOne();

        Path photos = Files.createDirectory(home.resolve("photos"));
        for (String name : List.of("scarf.jpg", "DSC_0100.JPG")) {
            Files.write(photos.resolve(name), Photos.sideways("jpeg", 160, 120, Color.RED));
        }
        user.desktop().willChoose(photos);
        user.click("add-photos").reads("photo-summary", "1 of 2");
        keyboard.triesThisOne();
    }

    private static NewArticle article(String name) {
        return new NewArticle(
                name,
                "",
                "EUR",
                Stream.of("S", "M")
                        .map(size -> VariantEdit.fresh(name + "-" + size, size, "", 5000, 10))
                        .toList());
    }

    @Test
    void scheduling() {
        TestSale draft = node.sale(node.terms(5)
                .put("draft", true)
                .put("startsAt", Instant.now().plusSeconds(900).toString()));
        inSchedule(draft.id());
        keyboard.tries("new-campaign", "edit", "copy", "schedule-draft", "delete");
        keyboard.tries("new-sale").click("new-sale");
        keyboard.tries("add-product").hasFocusOn("add-product").click("cancel").click("to-preflight");
        keyboard.tries("expect-crowd", "rehearse");
    }

    @Test
    void aRunningSale() {
        TestSale sale = node.sale(5);
        new Till(node).pay(sale.hold(node.shopper(), 1));
        inSchedule(sale.id());
        keyboard.tries("edit").click("to-live");
        keyboard.tries("pause", "restock", "end");
        admin.sales().act(sale.id(), SaleAction.PAUSE);
        keyboard.tries("resume");
        admin.sales().act(sale.id(), SaleAction.END);
        keyboard.tries("refund-all").works("refund-all");
        keyboard.triesTheAnswer();
    }

    @Test
    void sizesAndDraws() {
        Instant now = Instant.now();
        List<NewSale> sizes = admin.products().create(article("Glove")).variants().stream()
                .map(size -> NewSale.of(size.id(), 1000, 5, now, now.plusSeconds(3600))
                        .placed(null, size.size()))
                .toList();
        String campaign = admin.sales()
                .createCampaign(new NewCampaign("Glove", CampaignKind.SIZES, null, null, sizes))
                .id();
        user.click("go-schedule")
                .type("search", "Glove")
                .selectsRow("timeline", campaign)
                .click("to-live");
        keyboard.tries("pause", "restock", "end");

        TestSale draw = node.sale(node.terms(1).put("allocation", "draw").put("outsideSource", "Saturday's lottery"));
        draw.buy(node.shopper()).expect(202);
        admin.sales().act(draw.id(), SaleAction.END);
        inSchedule(draw.id()).click("to-live");
        keyboard.tries("outside-value");
    }

    @Test
    void ordersAndCustomers() throws IOException {
        Till till = new Till(node);
        Api shopper = node.shopper();
        node.database()
                .update("INSERT INTO shoppers (id, email) VALUES (?, 'typist@example.com')", shopper.shopperId());
        Order order = node.sale(5).hold(shopper, 1);
        user.click("go-orders")
                .type("search", order.orderId())
                .holdsRows("orders", 1)
                .selectsRow("orders", order.orderId());
        keyboard.tries("find-customer", "mark-paid", "cancel-order").click("more");
        keyboard.tries("correct-address")
                .click("mark-paid")
                .type("reference", "too-little")
                .type("amountMinor", "1");
        keyboard.triesTheAnswer().click("tick-page");
        keyboard.tries("cancel-ticked").click("cancel-ticked").finds("submit");
        till.pay(order);
        keyboard.triesTheAnswer();
        keyboard.tries("ship", "refund", "ship-ticked", "refund-ticked");

        user.desktop()
                .willChoose(
                        Files.writeString(home.resolve("parcels.csv"), "order,tracking\n" + order.orderId() + ",T1\n"));
        user.click("import-tracking").reads("import-summary", "1 to ship");
        keyboard.triesThisOne().click("open-customer");
        keyboard.tries("edit-note", "ban-shopper", "erase")
                .click("ban-shopper")
                .click("submit")
                .findsNo("submit");
        keyboard.tries("lift-ban").click("back");
    }

    /** Before the others, so that the screen opens on its sale. */
    @Test
    @org.junit.jupiter.api.Order(1)
    void resellers() {
        TestSale sale = node.sale(5);
        for (int i = 0; i < 2; i++) {
            new Till(node).pay(sale.hold(Resellers.shopper(node, Resellers.spelling(i)), 1));
        }
        user.click("go-resellers");
        keyboard.tries("remove-group").click("remove-group");
        keyboard.triesTheAnswer();
    }

    @Test
    void money() {
        Till till = new Till(node);
        Order order = node.sale(5).hold(node.shopper(), 1);
        till.pay(order);
        till.pay(order);
        admin.orders().refundAll(List.of(order.orderId()), false);
        node.database().update("UPDATE refunds SET state = 'failed', owed_minor = amount_minor");
        user.click("go-payments").selectsRow("owed", order.orderId());
        keyboard.tries("mark-refunded").click("refunds").selectsRow("refunds", order.orderId());
        keyboard.tries("send-again").click("comparison");
        keyboard.tries("compare").click("go-accounts");
        keyboard.tries("dates");
    }

    @Test
    void simulationsAndDefences() {
        user.click("go-simulations");
        keyboard.tries("new-simulation").click("go-defences").selectsRow("limits", "/api/");
        keyboard.tries("edit").click("bans");
        keyboard.tries("new-ban").click("degrade_switches").selectsRow("switches", "/api/");
        keyboard.tries("switch-off").click("protection");
        keyboard.tries("edit");
    }

    @Test
    void theShop() {
        admin.orders().setCheckout(new CheckoutEdit("https://pay.example/start"));
        user.click("go-settings").click("shop");
        keyboard.tries("edit-look", "edit-terms", "edit-place", "edit-checkout", "show-secret", "replace-secret")
                .click("payments");
        keyboard.tries("keys-stripe", "keys-alipay", "keys-wechat", "remove-stripe")
                .click("delivery");
        keyboard.tries("try-address", "new-zone")
                .click("try-address")
                .type("currency", "EUR")
                .type("goodsMinor", "10")
                .type("country", "DE");
        keyboard.triesTheAnswer();
        node.admin()
                .send("PUT", "/api/admin/delivery-zones", new JsonObject("""
                {"items": [{"name": "Home", "areas": [{"country": "DE"}], "fees": [{"currency": "EUR", "feeMinor": 490}]}]}"""))
                .expect(200);
        user.click("shop").click("delivery").selectsRow("zones", "Home");
        keyboard.tries("edit", "delete");
        admin.delivery().setZones(new DeliveryZones(List.of()));
    }

    @Test
    void noticesAndWebhooks() {
        try (MailStandIn mail = new MailStandIn(vertx).script(_ -> MailStandIn.Fate.REFUSE);
                Receiver receiver = new Receiver()) {
            admin.notices()
                    .setMail(new MailServer(
                            "127.0.0.1", mail.port(), MailSecurity.NONE, null, null, "shop@example.com", null, 2));
            user.click("go-settings").click("notices");
            keyboard.tries("edit-mail", "edit-sms", "edit-rules", "remove-mail", "discard-failed", "test-mail")
                    .click("test-mail")
                    .type("to", "owner@example.com");
            keyboard.triesTheAnswer();
            keyboard.tries("preview");

            String hook = admin.webhooks()
                    .create(new NewWebhook(receiver.url(), List.of(WebhookEvent.ORDER_HELD), true))
                    .id();
            node.sale(1).hold(node.shopper(), 1);
            user.click("webhooks").selectsRow("deliveries", "DELIVERED");
            keyboard.tries("details", "new-webhook", "edit", "delete");
            node.database().update("UPDATE webhook_deliveries SET state = 'failed'");
            keyboard.tries("discard-failed");
            admin.webhooks().delete(hook);
        }
    }

    @Test
    void aRestoredShop() {
        node.database().update("INSERT INTO restores VALUES (2, 1, NULL)");
        node.database()
                .update("INSERT INTO restore_findings (id, provider, charge, refund, amount_minor, currency, state)"
                        + " VALUES (1, 'stripe', 'pi_later', '', 1000, 'EUR', 'undecided')");
        try {
            user.click("go-settings").click("backups").selectsRow("later-transactions", "pi_later");
            keyboard.tries("decide", "reopen");
        } finally {
            node.database().update("DELETE FROM restores");
            node.database().update("DELETE FROM restore_findings");
        }
    }

    @Test
    void staffAndKeys() {
        user.click("go-settings").click("api_keys");
        keyboard.tries("change-password", "new-key").click("new-key").type("name", "Warehouse");
        keyboard.triesTheAnswer().selectsRow("keys", "Warehouse");
        keyboard.tries("revoke").click("change_log").selectsRow("log", "api-keys");
        keyboard.tries("details").click("staff").selectsRow("members", owner.id());
        keyboard.tries("new-member", "edit", "remove");
    }

    /** One document serves as both its discovery and its keys, which is all that setting it up reads. */
    private static String startIssuer() throws NoSuchAlgorithmException {
        RSAPublicKey key = (RSAPublicKey)
                KeyPairGenerator.getInstance("RSA").generateKeyPair().getPublic();
        String modulus = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(key.getModulus().toByteArray());
        JsonObject document = JsonObject.of(
                "keys", JsonArray.of(JsonObject.of("kty", "RSA", "alg", "RS256", "e", "AQAB", "n", modulus)));
        String url = "http://127.0.0.1:"
                + vertx.createHttpServer()
                        .requestHandler(request -> request.response().end(document.toBuffer()))
                        .listen(0, "127.0.0.1")
                        .await()
                        .actualPort();
        List.of("issuer", "authorization_endpoint", "token_endpoint", "jwks_uri")
                .forEach(name -> document.put(name, url));
        return url;
    }

    /** After the others, since it ends the session. */
    @Test
    @org.junit.jupiter.api.Order(LAST - 1)
    void signingIn() throws NoSuchAlgorithmException {
        admin.signIns().setOidc(new OidcSetup("Club", startIssuer(), "shop", null));
        user.click("go-settings").click("sign_in");
        keyboard.tries("edit-codes", "edit-oidc", "remove-oidc").click("set-up-authenticator");
        user.type("oneTimePassword", new TestAuthenticator(user.text("totp-key")).code(0))
                .type("password", PASSWORD)
                .click("enrol");
        String recoveryCode = user.text("recovery-codes").lines().findFirst().orElseThrow();
        user.click("codes-kept");
        keyboard.tries("require-authenticator", "remove-authenticator", "new-recovery-codes")
                .click("new-recovery-codes")
                .type("password", PASSWORD)
                .type("oneTimePassword", recoveryCode);
        keyboard.triesTheAnswer().click("staff").selectsRow("members", owner.id());
        keyboard.tries("reset-authenticator");

        admin.staff().edit(owner.id(), new StaffEdit(Role.OWNER, "another password"));
        user.finds("password");
        keyboard.triesThisOne();
        keyboard.tries("sign-in-again");
    }

    @Test
    @org.junit.jupiter.api.Order(LAST)
    void noDialogIsLeftOut() throws Exception {
        assertThat(DialogSites.all())
                .isNotEmpty()
                .filteredOn(site -> !keyboard.tried().contains(site))
                .isEmpty();
    }
}
