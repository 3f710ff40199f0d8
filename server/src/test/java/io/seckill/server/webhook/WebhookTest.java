package io.seckill.server.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.order.Order;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.Webhook;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.partner.Signatures;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
        assertThat(byType.get("order.refund_due").payment().id()).isEqualTo(late.paymentId());
        assertThat(receiver.about(rehearsal)).isEmpty();
        var verifier = new com.standardwebhooks.Webhook(api.secret(id).secret());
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

        assertThat(onlyDelivery(id, delivery -> delivery.state() == DeliveryState.DELIVERED)
                        .lastError())
                .isNull();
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
                    .isLessThanOrEqualTo(500);
            api.delete(silentId);
            new Janitor(node.database(), node.parts().clock()).sweep();
            assertThat(count("webhook_backlog")).isZero();
        }
    }

    @Test
    void aReceiverThatIsGoneIsSwitchedOff() {
        receiver.status = 410;
        listen(receiver, WebhookEvent.ORDER_HELD);

        node.sale(1).hold(node.shopper(), 1);

        Eventually.holds(
                () -> assertThat(api.list()).extracting(Webhook::enabled).containsExactly(false));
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
        assertThat(api.secret(id)).isNotEqualTo(api.replaceSecret(id));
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
        Endpoint moved = new Endpoint(1, URI.create(receiver.url()), List.of(), Signatures.newSecret(), true, false);
        List<Attempt> attempts = new Courier(plain.parts().vertx(), new Targets(""))
                .send(moved, 0, List.of(new Courier.Letter("d_1", "{}")));

        assertThat(attempts)
                .singleElement()
                .satisfies(attempt -> assertThat(attempt.error()).contains("is not a public address"));
        assertThat(receiver.received).isEmpty();
    }
}
