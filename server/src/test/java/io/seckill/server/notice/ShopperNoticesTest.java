package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.account.Language;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticeState;
import io.seckill.model.notice.Reminder;
import io.seckill.model.notice.SmsGateway;
import io.seckill.model.notice.SmsNotices;
import io.seckill.model.order.Order;
import io.seckill.model.payment.Receipt;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.outbox.NoticeLog;
import io.seckill.server.partner.Signatures;
import io.seckill.server.payment.Till;
import io.seckill.server.webhook.Receiver;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.mail.MailStandIn;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MailShop.Shared.class)
class ShopperNoticesTest {
    private MailShop shop;
    private TestNode node;

    @BeforeEach
    void open(MailShop shared) {
        shop = shared;
        node = shop.node;
    }

    private Map<String, Api> draw(TestSale sale, int entrants) {
        Map<String, Api> entered = new HashMap<>();
        for (int i = 0; i < entrants; i++) {
            Api shopper = shop.shopper(Language.EN);
            entered.put(sale.buy(shopper).expect(202).text("orderId"), shopper);
        }
        return entered;
    }

    private List<Order> close(TestSale sale, Map<String, Api> entered) {
        node.admin().post(sale.adminPath("/end")).expect(200);
        Eventually.holds(() -> assertThat(sale.read().state()).isEqualTo(SaleState.ENDED));
        return entered.entrySet().stream()
                .map(entry -> sale.result(entry.getValue(), entry.getKey()))
                .sorted(Comparator.comparing(Order::rank))
                .toList();
    }

    @Test
    void aDrawTellsItsWinnerTheOthersAndWhoeverIsNext() {
        TestSale sale = node.sale(node.terms(1).put("allocation", "draw").put("zone", "Asia/Shanghai"));
        Map<String, Api> entered = draw(sale, 3);
        entered.values()
                .forEach(shopper ->
                        assertThat(shop.await(shopper, "entered").text()).contains("Entries close on"));

        List<Order> ranked = close(sale, entered);
        Order won = ranked.getFirst();
        List<Api> shoppers =
                ranked.stream().map(order -> entered.get(order.orderId())).toList();

        String deadline = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH)
                .format(won.expiresAt().atOffset(ZoneOffset.ofHours(8)));
        assertThat(shop.await(shoppers.get(0), "won").text())
                .contains(deadline + " (Asia/Shanghai, UTC+08:00)", "10.00 ")
                .contains("Pay now: " + node.url() + "/sale.html?id=" + sale.id() + "&order=" + won.orderId());
        assertThat(shop.await(shoppers.get(2), "not_drawn").text())
                .contains("number 2 on the waitlist", "in the draw was 3");
        shop.await(shoppers.get(1), "not_drawn");

        shoppers.get(0).post(sale.orderPath(won.orderId()) + "/cancel").expect(200);
        shop.await(shoppers.get(1), "turn");
        assertThat(shoppers)
                .extracting(shop::kindsTo)
                .containsExactly(
                        List.of("entered", "won"),
                        List.of("entered", "not_drawn", "turn"),
                        List.of("entered", "not_drawn"));
    }

    @Test
    void anOrderIsFollowedFromItsHoldToItsRefund() {
        Api shopper = shop.shopper(Language.ZH);
        Till till = new Till(node);
        Order order = node.sale(1).hold(shopper, 1);
        assertThat(shop.await(shopper, "held").subject()).startsWith("已为你保留");

        till.dueIn(order, 30_000);
        node.database().update("UPDATE notice_backlog SET due_at = 0 WHERE sale = ?", Ids.SALE.parse(order.saleId()));
        assertThat(shop.await(shopper, "lapsing").text()).contains("即将到期", "lang=zh");

        Receipt receipt = till.pay(order);
        assertThat(shop.await(shopper, "receipt").text()).contains("10.00 ", order.orderId());

        node.admin()
                .post("/api/admin/shipments", new Shipments(List.of(new Shipment(order.orderId(), "SF<1>"))))
                .expect(204);
        assertThat(shop.await(shopper, "shipped").text()).contains("运单号：SF<1>");

        node.admin()
                .post("/api/admin/payments/" + receipt.paymentId() + "/refund", new JsonObject())
                .expect(200);
        assertThat(shop.await(shopper, "refunded").text()).contains("已退款 10.00 ");
        shop.await(order, NoticeKind.REFUNDED, notice -> notice.state() == NoticeState.DELIVERED);

        node.database().write(sql -> NoticeLog.erase(sql, shopper.shopperId()));
        assertThat(shop.api().list(null, order.orderId(), null, null).items()).isEmpty();
    }

    @Test
    void aWinnerWhoseMailIsStuckGetsMoreTimeOnceAndThenTheNewDeadline() {
        shop.server.script(_ -> MailStandIn.Fate.DEFER);
        TestSale sale = node.sale(node.terms(1).put("allocation", "draw"));
        Map<String, Api> entered = draw(sale, 1);
        Order won = close(sale, entered).getFirst();
        Api winner = entered.get(won.orderId());
        shop.await(won, NoticeKind.WON, _ -> true);
        String overdue = "UPDATE notices SET extend_at = 1 WHERE kind = 'won' AND extend_at = at + 86400000 / 5";

        assertThat(node.database().update(overdue)).isOne();

        Instant later = won.expiresAt().plus(Duration.ofHours(1));
        Eventually.holds(
                () -> assertThat(sale.result(winner, won.orderId()).expiresAt()).isEqualTo(later));
        assertThat(node.database().ids("SELECT extend_at FROM notices WHERE kind = 'won'"))
                .containsExactly(0L);
        assertThat(node.database().ids("SELECT MAX(due_at) FROM hold_timers WHERE sale_id = ?", sale.number()))
                .containsExactly(later.toEpochMilli());
        shop.server.script(_ -> MailStandIn.Fate.TAKE);
        assertThat(shop.await(winner, "won").text())
                .contains(
                        Wording.time(later.toEpochMilli(), ZoneId.of(sale.read().zone()), Language.EN));
        assertThat(shop.kindsTo(winner)).doesNotContain("entered");
    }

    @Test
    void aReminderFollowsItsSaleAndIsUndoneOnlyByAPost() {
        Instant now = Instant.now();
        TestSale sale =
                node.sale(node.terms(1).put("startsAt", now.plusSeconds(2400).toString()));
        String path = "/api/sales/" + sale.id() + "/reminder";
        Api keen = shop.shopper(Language.EN);
        Api fickle = shop.shopper(Language.EN);
        shop.caller(false).send("PUT", path, null).expect(ErrorCode.WRONG_STATE);
        List.of(keen, keen, fickle)
                .forEach(shopper -> shopper.send("PUT", path, null).expect(200));

        node.admin()
                .send(
                        "PATCH",
                        sale.adminPath(""),
                        new JsonObject().put("startsAt", now.plusSeconds(840).toString()))
                .expect(200);
        shop.await(keen, "sale_moved");
        shop.await(keen, "reminder");
        Mail reminder = shop.await(fickle, "reminder");

        String undo = URI.create(reminder.header("List-Unsubscribe").replaceAll("[<>]", ""))
                .getPath();
        assertThat(reminder.text()).contains("/reminder.html?lang=en#" + undo.replaceAll(".*reminders/|/cancel", ""));
        node.anonymous().get(undo).expect(405);
        node.anonymous().post(undo.replace("/cancel", "A/cancel")).expect(404);
        assertThat(fickle.get(path).as(Reminder.class)).isEqualTo(new Reminder(true, true));
        node.anonymous()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post(undo, "List-Unsubscribe=One-Click")
                .expect(204);
        assertThat(fickle.get(path).as(Reminder.class)).isEqualTo(new Reminder(false, true));

        node.admin().post(sale.adminPath("/end")).expect(200);
        shop.await(keen, "sale_cancelled");
        assertThat(shop.kindsTo(keen)).containsExactlyInAnyOrder("sale_moved", "reminder", "sale_cancelled");
        assertThat(shop.kindsTo(fickle)).doesNotContain("sale_cancelled");
    }

    @Test
    void aProvenNumberGetsAnSmsWhileMailIsDead() {
        shop.server.script(_ -> MailStandIn.Fate.DIE);
        try (Receiver gateway = new Receiver()) {
            shop.api().setSms(new SmsGateway(gateway.url(), Signatures.newSecret()));
            shop.rules(SmsNotices.ALL);
            TestSale sale = node.sale(3);
            sale.hold(shop.shopper(Language.EN), 1);
            Order unproven = sale.hold(shop.caller(false), 1);
            Order proven = sale.hold(shop.caller(true), 1);

            shop.await(
                    proven,
                    NoticeKind.HELD,
                    notice -> notice.state() == NoticeState.DELIVERED && notice.channel() == Channel.SMS);

            assertThat(gateway.received).singleElement().satisfies(post -> {
                JsonObject body = new JsonObject(post.body());
                assertThat(body.getString("type")).isEqualTo("notice");
                assertThat(body.getJsonObject("data").getString("text"))
                        .contains("is reserved for you", proven.orderId());
            });
            assertThat(shop.api().list(null, unproven.orderId(), null, null).items())
                    .isEmpty();
        } finally {
            shop.api().remove(Channel.SMS);
        }
    }
}
