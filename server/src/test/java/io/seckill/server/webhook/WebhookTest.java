package io.seckill.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.live.Status;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.Order;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.SecretChange;
import io.seckill.model.webhook.Webhook;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Targets;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Troubles;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WebhookTest {
    private static TestNode node;

    private final Till till = new Till(node);
    private final WebhooksApi api =
            AdminClient.withToken(node.url(), till.admin().token()).webhooks();
    private final Receiver receiver = new Receiver();

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_WEBHOOK_ALLOW", "127.0.0.1"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @AfterEach
    void tidy() {
        api.list().forEach(webhook -> api.delete(webhook.id()));
        receiver.close();
        Eventually.get(() -> count("events"), events -> events == 0);
    }

    private static long count(String rows) {
        return node.database().call(sql -> sql.number("SELECT COUNT(*) FROM " + rows));
    }

    private void awaitTroubles(Trouble... expected) {
        Eventually.holds(() -> assertThat(
                        till.admin().get("/api/admin/status").as(Status.class).troubles())
                .containsExactly(expected));
    }

    private String listen(Receiver to, WebhookEvent... events) {
        return api.create(new NewWebhook(to.url(), List.of(events), true)).id();
    }

    private WebhookDelivery onlyDelivery(String webhookId, Predicate<WebhookDelivery> wanted) {
        return Eventually.get(
                        () -> api.deliveries(webhookId, null, null).items(),
                        log -> log.size() == 1 && wanted.test(log.get(0)))
                .get(0);
    }

    @Test
    void aSalesWholeLifeIsToldSignedAndARehearsalsIsNot()
            throws WebhookVerificationException, EmptyWebhookSecretException {
        String id = listen(receiver);
        TestSale rehearsal = new TestSale(
                node,
                till.admin()
                        .post("/api/admin/rehearsals", JsonObject.of("stock", 1, "shoppers", 1))
                        .text("saleId"));
        till.pay(rehearsal.hold(node.as(new Caller.Shopper(1, 0, rehearsal.number())), 1));
        TestSale sale = node.sale(2);
        node.database().update("UPDATE sales SET option_name = 'XL' WHERE id = ?", sale.number());
        Eventually.get(() -> receiver.about(sale), told -> !told.isEmpty());
        Api shopper = node.shopper();
        shopper.send("PUT", "/api/delivery-details", Addresses.of("张三")).expect(200);
        Order paid = sale.hold(shopper, 1);
        Order lapsed = sale.hold(node.shopper(), 1);
        till.admin()
                .send("PATCH", "/api/admin/products/" + sale.read().productId(), JsonObject.of("name", "Toaster"))
                .expect(200);
        till.pay(paid);
        till.lapse(lapsed);
        Receipt late = till.pay(lapsed);
        till.admin().post(sale.adminPath("/end")).expect(200);

        List<WebhookMessage> told = Eventually.get(() -> receiver.about(sale), messages -> messages.size() >= 8);

        assertThat(told)
                .extracting(WebhookMessage::type, message -> message.data().orderId())
                .containsExactlyInAnyOrder(
                        tuple("sale.opened", null),
                        tuple("order.held", paid.orderId()),
                        tuple("order.held", lapsed.orderId()),
                        tuple("sale.sold_out", null),
                        tuple("order.paid", paid.orderId()),
                        tuple("order.lapsed", lapsed.orderId()),
                        tuple("order.refund_due", lapsed.orderId()),
                        tuple("sale.ended", null));
        Map<String, WebhookMessage.Subject> byType = told.stream()
                .collect(Collectors.toMap(WebhookMessage::type, WebhookMessage::data, (one, other) -> one));
        assertThat(byType.get("order.paid"))
                .extracting(
                        data -> data.address(),
                        data -> data.size(),
                        data -> data.quantity(),
                        data -> data.payment().state())
                .containsExactly(Addresses.of("张三").address(), "XL", 1, PaymentState.KEPT);
        assertThat(byType.get("order.paid").name()).isEqualTo("Kettle");
        assertThat(byType.get("order.refund_due").payment().id()).isEqualTo(late.paymentId());
        assertThat(receiver.about(rehearsal)).isEmpty();
        var verifier = new com.standardwebhooks.Webhook(api.secret(id).get().secret());
        for (Receiver.Received each : receiver.received) {
            verifier.verify(each.body(), each.headers());
            assertThat(each.target()).isEqualTo("/hook?key=a%20b");
            assertThat(each.headers().get("host"))
                    .containsExactly(URI.create(receiver.url()).getAuthority());
        }
    }

    @Test
    void aRedirectIsAFailureThatIsRetriedUnderTheSameIdUntilItIsGivenUp() {
        receiver.status = 307;
        String id = listen(receiver, WebhookEvent.ORDER_HELD);
        node.sale(1).hold(node.shopper(), 1);

        WebhookDelivery failed = onlyDelivery(id, delivery -> delivery.attempts() > 0);
        assertThat(failed.lastError()).contains("307", "redirects are not followed");
        assertThat(failed.nextAttemptAt())
                .isAfterOrEqualTo(failed.lastAttemptAt().plusSeconds(5));
        assertThat(api.list().get(0))
                .extracting(Webhook::failing, Webhook::waitingSince)
                .containsExactly(true, failed.happenedAt());

        Eventually.get(
                () -> {
                    node.database()
                            .update("UPDATE webhook_deliveries SET attempts = 12, due_at = 0 WHERE state = 'pending'");
                    return api.deliveries(id, DeliveryState.FAILED, null).items();
                },
                log -> !log.isEmpty());
        receiver.status = 200;
        api.resendFailed(id);

        assertThat(onlyDelivery(id, delivery -> delivery.state() == DeliveryState.DELIVERED))
                .extracting(WebhookDelivery::lastStatus, WebhookDelivery::lastError, WebhookDelivery::nextAttemptAt)
                .containsExactly(200, null, null);
        assertThat(receiver.received)
                .hasSizeGreaterThanOrEqualTo(3)
                .extracting(Receiver.Received::id, Receiver.Received::target)
                .containsOnly(tuple(failed.id(), "/hook?key=a%20b"));
    }

    @Test
    void anErasedAddressIsInNoMessageOfTheLogAndIsNotSentAgain() {
        String id = listen(receiver, WebhookEvent.ORDER_PAID);
        Api shopper = node.shopper();
        shopper.send("PUT", "/api/delivery-details", Addresses.of("Erased Person"))
                .expect(200);
        till.pay(node.sale(1).hold(shopper, 1));
        String deliveryId = onlyDelivery(id, delivery -> delivery.state() == DeliveryState.DELIVERED)
                .id();

        till.admin()
                .post("/api/admin/shoppers/" + Ids.SHOPPER.format(shopper.shopperId()) + "/erase", new Erasure(true))
                .expect(204);
        api.resend(deliveryId);

        Eventually.holds(() -> assertThat(receiver.received)
                .extracting(each -> each.body().contains("Erased Person"))
                .containsExactly(true, false));
        assertThat(till.admin()
                        .get("/api/admin/webhook-deliveries/" + deliveryId + "/message")
                        .expect(200)
                        .text())
                .doesNotContain("Erased");
    }

    @Test
    void aSilentReceiverHoldsUpNoOtherAndItsEventsWaitAsRanges() {
        try (Receiver silent = new Receiver()) {
            silent.status = Receiver.SILENCE;
            String silentId = listen(silent, WebhookEvent.ORDER_HELD);
            listen(receiver, WebhookEvent.ORDER_HELD);
            TestSale sale = node.sale(1000);
            till.holdMany(sale, 600);

            Eventually.get(() -> receiver.received.size(), size -> size >= 600);

            assertThat(receiver.about(sale))
                    .extracting(message -> message.data().orderId())
                    .hasSize(600)
                    .doesNotHaveDuplicates();
            assertThat(count("webhook_deliveries WHERE webhook_id = " + Ids.WEBHOOK.parse(silentId)))
                    .isLessThanOrEqualTo(50);
            api.delete(silentId);
            new Janitor(node.database()).sweep();
            assertThat(count("webhook_backlog")).isZero();
        }
    }

    @Test
    void aReceiverThatIsGoneIsReportedAndLaterGetsEveryEventHoweverOld() {
        receiver.status = 410;
        String id = listen(receiver, WebhookEvent.ORDER_HELD);
        TestSale sale = node.sale(2);
        Order refused = sale.hold(node.shopper(), 1);
        awaitTroubles(new Trouble(Trouble.Kind.WEBHOOK_GONE, id));
        assertThat(api.edit(id, new NewWebhook(receiver.url(), List.of(WebhookEvent.ORDER_HELD), false)))
                .extracting(Webhook::enabled, Webhook::gone)
                .containsExactly(false, true);

        Order later = sale.hold(node.shopper(), 1);
        Eventually.get(() -> count("webhook_backlog WHERE webhook_id = " + Ids.WEBHOOK.parse(id)), rows -> rows == 1);
        node.database()
                .update(
                        "UPDATE webhook_backlog SET at = at - ?",
                        Duration.ofDays(400).toMillis());
        node.database().update("UPDATE webhook_deliveries SET due_at = 0 WHERE state = 'pending'");
        new Janitor(node.database()).sweep();
        receiver.received.clear();
        receiver.status = 204;
        till.admin()
                .send("PATCH", "/api/admin/webhooks/" + id, JsonObject.of("enabled", true))
                .expect(200);

        Eventually.holds(() -> assertThat(receiver.about(sale))
                .extracting(message -> message.data().orderId())
                .containsExactlyInAnyOrder(refused.orderId(), later.orderId()));
        awaitTroubles();
    }

    @Test
    void staffAreToldOfALongFailureUntilItsMessagesAreDeliveredOrDiscarded() {
        receiver.status = 500;
        String id = listen(receiver, WebhookEvent.ORDER_HELD);
        long number = Ids.WEBHOOK.parse(id);
        Troubles troubles = new Troubles();
        Watch watch = new Watch(node.database(), node.parts().clock(), troubles);
        Supplier<List<Trouble>> look = () -> {
            watch.look(node.database().call(Endpoint::all));
            return troubles.current();
        };
        Trouble failing = new Trouble(Trouble.Kind.WEBHOOK_FAILING, id);
        node.sale(1).hold(node.shopper(), 1);
        onlyDelivery(id, delivery -> delivery.attempts() > 0);
        assertThat(look.get()).isEmpty();

        node.database().update("UPDATE webhook_deliveries SET at = at - 900000 WHERE webhook_id = ?", number);
        assertThat(look.get()).containsExactly(failing);

        node.database()
                .update("UPDATE webhook_deliveries SET state = 'failed', due_at = NULL WHERE webhook_id = ?", number);
        assertThat(look.get()).containsExactly(failing);
        assertThat(api.list().getFirst().failedSince())
                .isEqualTo(onlyDelivery(id, _ -> true).happenedAt());

        api.discardFailed(id);
        assertThat(look.get()).isEmpty();
        assertThat(api.deliveries(id, null, null).items()).isEmpty();
    }

    @Test
    void moreFailedMessagesThanOneCommitTakesAreAllResent() {
        long id = Ids.WEBHOOK.parse(
                api.create(new NewWebhook(receiver.url(), List.of(), false)).id());
        String digit = LongStream.range(0, 10)
                .mapToObj(n -> "SELECT " + n + " n")
                .collect(Collectors.joining(" UNION ", "(", ")"));
        node.database()
                .update(
                        "INSERT INTO webhook_deliveries (id, webhook_id, at, kind, sale, serial, state)"
                                + " SELECT a.n * 1000 + b.n * 100 + c.n * 10 + d.n, ?, 0, 'sale_ended', 1, 0, 'failed'"
                                + " FROM %1$s a, %1$s b, %1$s c, %1$s d WHERE a.n < 6".formatted(digit),
                        id);

        api.resendFailed(Ids.WEBHOOK.format(id));

        assertThat(count("webhook_deliveries WHERE state = 'pending' AND webhook_id = " + id))
                .isEqualTo(6000);
    }

    @Test
    void theUpgradeTellsAnEndpointThatA410SwitchedOffFromOneThatStaffDid() throws IOException {
        NewWebhook off = new NewWebhook(receiver.url(), List.of(), false);
        String byReceiver = api.create(off).id();
        String byStaff = api.create(off).id();
        Map.of(byReceiver, 410, byStaff, 500)
                .forEach((id, status) -> node.database()
                        .update(
                                "INSERT INTO webhook_deliveries (id, webhook_id, at, kind, sale, serial, last_status) VALUES (?, ?, 0, 'sale_ended', 1, 0, ?)",
                                Ids.next(),
                                Ids.WEBHOOK.parse(id),
                                status));

        try (InputStream file =
                getClass().getResourceAsStream("/io/seckill/db/migration/V7__quotes_and_webhooks.sql")) {
            String migration = new String(file.readAllBytes(), UTF_8);
            node.database().update(migration.substring(migration.indexOf("UPDATE"), migration.lastIndexOf(';')));
        }

        assertThat(api.list())
                .extracting(Webhook::id, Webhook::gone)
                .containsExactlyInAnyOrder(tuple(byReceiver, true), tuple(byStaff, false));
    }

    @Test
    void aMessageIsSignedWithBothSecretsUntilTheOldOneIsEnded() throws Exception {
        String id = listen(receiver, WebhookEvent.ORDER_HELD);
        var old = new com.standardwebhooks.Webhook(api.secret(id).get().secret());
        var fresh = new com.standardwebhooks.Webhook(
                api.secret(id).replace(new SecretChange(600)).secret());

        node.sale(1).hold(node.shopper(), 1);
        WebhookDelivery delivery = onlyDelivery(id, each -> each.state() == DeliveryState.DELIVERED);
        api.secret(id).endOld();
        api.resend(delivery.id());
        Eventually.get(receiver::count, count -> count == 2);

        Receiver.Received during = receiver.received.getFirst();
        Receiver.Received after = receiver.received.getLast();
        old.verify(during.body(), during.headers());
        fresh.verify(during.body(), during.headers());
        fresh.verify(after.body(), after.headers());
        assertThatThrownBy(() -> old.verify(after.body(), after.headers()))
                .isInstanceOf(WebhookVerificationException.class);
    }

    @Test
    void onlyOwnersSeeAnEndpointsSecrets() {
        String id = listen(receiver);
        Api merchant = node.as(new Caller.Staff(2, 0, "merchant", Role.MERCHANT));

        assertThat(merchant.get("/api/admin/webhooks").expect(200).text())
                .contains(id)
                .doesNotContain("key=", "whsec_");
        merchant.get("/api/admin/webhooks/" + id + "/secret").expect(ErrorCode.FORBIDDEN);
        merchant.post("/api/admin/webhooks", JsonObject.of("url", receiver.url()))
                .expect(ErrorCode.FORBIDDEN);
        merchant.post("/api/admin/webhooks/" + id + "/secret").expect(ErrorCode.FORBIDDEN);
        merchant.send("DELETE", "/api/admin/webhooks/" + id + "/secret/old", null)
                .expect(ErrorCode.FORBIDDEN);
        merchant.send("DELETE", "/api/admin/webhooks/" + id + "/failed", null).expect(ErrorCode.FORBIDDEN);
    }

    @Test
    void byDefaultALoopbackReceiverIsRefusedWhenItIsSavedAndAgainWhenItIsCalled() {
        TestNode plain = TestNode.shared();
        assertThat(plain.admin()
                        .post("/api/admin/webhooks", JsonObject.of("url", receiver.url()))
                        .expectBadField("url")
                        .text("detail"))
                .contains("SECKILL_WEBHOOK_ALLOW");

        // As if the name had led somewhere public when it was saved.
        List<Attempt> attempts = CourierTest.send(plain.parts().vertx(), new Targets(""), receiver, 1);

        assertThat(attempts)
                .singleElement()
                .satisfies(attempt -> assertThat(attempt.error()).contains("is not a public address"));
        assertThat(receiver.received).isEmpty();
    }
}
