package io.seckill.server.delivery;

import static io.seckill.server.delivery.Resellers.neighbour;
import static io.seckill.server.delivery.Resellers.spelling;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.OrderPayment.Obstacle;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.QuoteRequest;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.Unpayable;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.NewSale;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.partner.Signatures;
import io.seckill.server.payment.StripeShop;
import io.seckill.server.payment.StripeShop.Held;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HouseholdLimitTest {

    private final StripeShop shop = StripeShop.shared();
    private final Till till = shop.till;

    private JsonObject terms(int stock, int limit) {
        return shop.terms(stock).put("requiresAddress", true).put("access", JsonObject.of("householdLimit", limit));
    }

    private Held hold(TestSale sale, DeliveryDetails details) {
        return hold(sale, Resellers.shopper(shop.node, details));
    }

    private static Held hold(TestSale sale, Api shopper) {
        return new Held(sale, shopper, sale.hold(shopper, 1));
    }

    private OwedReason payByHand(Held held) {
        return till.pay(held.order()).reason();
    }

    private static Answer put(Api client, String path, DeliveryDetails details) {
        return Eventually.get(() -> client.send("PUT", path, details), answer -> answer.status() != 503);
    }

    private Answer correct(Held held, DeliveryDetails details, String query) {
        return put(shop.admin, Till.orderPath(held.order()) + "/delivery-details" + query, details);
    }

    private List<Long> marks(TestSale sale) {
        return shop.node.database().ids("SELECT mark FROM household_marks WHERE sale_id = ?", sale.number());
    }

    @Test
    void fiftyAccountsAtOneAddressPayForTwoUnitsThoughTheyRaceOnTwoNodes() {
        TestSale sale = shop.node.sale(terms(200, 2));
        List<Held> holds =
                IntStream.range(0, 50).mapToObj(i -> hold(sale, spelling(i))).toList();
        Held honest = hold(sale, neighbour(1));

        List<Answer> answers;
        try (TestNode second = shop.node.sibling(Map.of())) {
            // Some are asked before money is taken, and some are reported afterwards.
            answers = IntStream.range(0, 50)
                    .mapToObj(i -> {
                        Held held = holds.get(i);
                        TestNode node = i % 2 == 0 ? shop.node : second;
                        return i % 5 == 4
                                ? shop.admin
                                        .on(node)
                                        .sendAsync(
                                                "POST",
                                                Till.orderPath(held.order()) + "/payments",
                                                JsonObject.of("reference", Till.newReference(), "amountMinor", 1000))
                                : held.shopper()
                                        .on(node)
                                        .sendAsync("POST", held.path("/payments"), JsonObject.of("provider", "stripe"));
                    })
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        }

        List<Held> winners = IntStream.range(0, 50)
                .filter(i -> !answers.get(i).text().contains("\"household_limit\""))
                .mapToObj(holds::get)
                .toList();
        assertThat(winners).hasSize(2);
        for (Held held : List.of(winners.getFirst(), winners.getLast(), honest)) {
            if (till.status(held.order()) == OrderStatus.HELD) {
                assertThat(shop.stripe.pay(held.start())).isTrue();
            }
            shop.await(held, OrderStatus.PAID);
        }
        assertThat(sale.settledBooks().paid()).isEqualTo(3);
        assertThat(sale.read().householdLimit()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fair_start", "draw"})
    void ofAHouseholdsWinnersOnlyThoseWithinTheLimitCanPay(String allocation) {
        JsonObject terms = allocation.equals("draw")
                ? terms(3, 1).put("allocation", allocation).put("paymentWindowSeconds", NewSale.DRAW_WINDOW_SECONDS)
                : terms(3, 1)
                        .put("allocation", allocation)
                        .put("startsAt", Instant.now().plusSeconds(840).toString());
        TestSale sale = shop.node.sale(terms);
        Map<Api, String> entries = new LinkedHashMap<>();
        for (DeliveryDetails details : List.of(spelling(0), spelling(1), neighbour(1))) {
            Api shopper = Resellers.shopper(shop.node, details);
            entries.put(
                    shopper,
                    Eventually.get(() -> sale.buy(shopper), answer -> answer.status() != 503)
                            .expect(202)
                            .text("orderId"));
        }

        if (allocation.equals("draw")) {
            shop.admin.post(sale.adminPath("/end")).expect(200);
        } else {
            sale.start();
        }
        List<Held> winners = entries.entrySet().stream()
                .map(entry -> new Held(
                        sale,
                        entry.getKey(),
                        Eventually.get(
                                () -> sale.result(entry.getKey(), entry.getValue()),
                                order -> order.status() == OrderStatus.HELD)))
                .toList();

        assertThat(shop.stripe.pay(winners.get(0).start())).isTrue();
        winners.get(1).ask().expect(ErrorCode.HOUSEHOLD_LIMIT);
        assertThat(payByHand(winners.get(1))).isEqualTo(OwedReason.HOUSEHOLD_LIMIT);
        assertThat(payByHand(winners.get(2))).isNull();
        shop.await(winners.get(0), OrderStatus.PAID);
        assertThat(sale.settledBooks().paid()).isEqualTo(2);
    }

    @Test
    void paymentsOfOneBatchSeeEachOther() {
        record Reported(OrderId orderId, PostalAddress pricedFor) implements Households.Payment {}
        TestSale sale = shop.node.sale(terms(5, 1));
        List<Reported> batch = Stream.of(spelling(0), spelling(1), neighbour(1))
                .map(details -> new Reported(
                        OrderId.parse(hold(sale, details).order().orderId()).orElseThrow(), null))
                .toList();

        List<Boolean> refused = shop.node.parts().ledger().onSale(sale.number(), (books, _) -> {
            Households.Takings takings = Households.takings(books, batch);
            takings.add(batch.getFirst());
            return batch.stream().map(takings::refuses).toList();
        });

        assertThat(refused).containsExactly(false, true, false);
    }

    @Test
    void theAllowanceComesBackWhenAnOrderEndsAndErasureLeavesNoMark() {
        TestSale sale = shop.node.sale(terms(5, 1));
        Held first = hold(sale, spelling(0));
        Held second = hold(sale, spelling(1));
        Held third = hold(sale, spelling(2));
        first.start();

        assertThat(second.payment().obstacle()).isEqualTo(Obstacle.HOUSEHOLD_LIMIT);
        second.ask().expect(ErrorCode.HOUSEHOLD_LIMIT);
        assertThat(shop.money(second).attempts()).isEmpty();

        till.lapse(first.order());
        assertThat(second.payment().obstacle()).isNull();
        assertThat(payByHand(second)).isNull();
        third.ask().expect(ErrorCode.HOUSEHOLD_LIMIT);

        shop.admin
                .post(Till.orderPath(second.order()) + "/refund", new Refund(true))
                .expect(200);
        assertThat(third.payment().obstacle()).isNull();

        assertThat(marks(sale)).isNotEmpty();
        for (Held held : List.of(first, second)) {
            shop.admin
                    .post(
                            "/api/admin/shoppers/"
                                    + Ids.SHOPPER.format(held.shopper().shopperId()) + "/erase",
                            "{}")
                    .expect(204);
        }
        assertThat(marks(sale)).isEmpty();
    }

    @Test
    void noChangeOfAddressLeadsIntoAFullHousehold() {
        TestSale sale = shop.node.sale(terms(5, 1));
        Held paid = hold(sale, spelling(0));
        Held mover = hold(sale, neighbour(1));
        payByHand(paid);
        String page = mover.start();

        put(mover.shopper(), mover.path("/delivery-details"), spelling(1)).expect(ErrorCode.HOUSEHOLD_LIMIT);
        mover.shopper().post("/api/addresses", spelling(2)).expect(200);
        assertThat(shop.stripe.pay(page)).isTrue();
        shop.await(mover, OrderStatus.PAID);
        assertThat(till.detail(mover.order()).details().address().line2()).isEqualTo("Apt 101");

        correct(mover, spelling(3), "").expect(ErrorCode.HOUSEHOLD_LIMIT);
        correct(paid, spelling(4), "").expect(200);
        correct(mover, spelling(3), "?evenIfOverLimit=true").expect(200);
        assertThat(payByHand(hold(sale, neighbour(1)))).isNull();
    }

    @Test
    void aPaymentThatCouldNotBeClosedGoesBackIfItsAddressHasBeenTakenSince() {
        TestSale sale = shop.node.sale(terms(5, 1));
        Held mover = hold(sale, spelling(0));
        String page = mover.start();
        shop.setAttempts(mover, "state = 'superseded', due_at = due_at + 3600000");
        put(mover.shopper(), mover.path("/delivery-details"), neighbour(1)).expect(200);
        assertThat(payByHand(hold(sale, spelling(1)))).isNull();

        assertThat(shop.stripe.pay(page)).isTrue();

        assertThat(shop.awaitMoney(
                                mover,
                                money -> money.payments().stream()
                                        .anyMatch(payment -> payment.state() == PaymentState.REFUNDED))
                        .payments())
                .extracting(Payment::reason)
                .containsExactly(OwedReason.HOUSEHOLD_LIMIT);
        assertThat(till.status(mover.order())).isEqualTo(OrderStatus.HELD);
    }

    @Test
    void aCheckoutIsToldNotToChargeUntilItGivesAnotherAddress() {
        shop.admin
                .send("PUT", "/api/admin/checkout", new CheckoutEdit("https://pay.example/start"))
                .expect(200);
        try {
            TestSale sale = shop.node.sale(terms(5, 1));
            Held first = hold(sale, spelling(0));
            Held second = hold(sale, spelling(1));

            assertThat(quote(first, DeliveryDetails.NONE).payable()).isTrue();
            assertThat(quote(second, DeliveryDetails.NONE).reason()).isEqualTo(Unpayable.HOUSEHOLD_LIMIT);
            assertThat(quote(second, neighbour(1)).payable()).isTrue();
            assertThat(quote(second, spelling(2)).reason()).isEqualTo(Unpayable.HOUSEHOLD_LIMIT);
            assertThat(quote(second, DeliveryDetails.NONE).address().line2()).isEqualTo("Apt 101");
            assertThat(payByHand(first)).isNull();
            assertThat(payByHand(second)).isNull();
        } finally {
            shop.admin
                    .send("PUT", "/api/admin/checkout", new CheckoutEdit(null))
                    .expect(200);
        }
    }

    private Quote quote(Held held, DeliveryDetails given) {
        String reference = held.order().checkoutUrl().replaceFirst(".*[?&]order=([^&]*).*", "$1");
        String secret = shop.admin.get("/api/admin/checkout/secret").text("secret");
        String body = Json.text(new QuoteRequest(reference, given.address(), null));
        Api checkout = shop.node.anonymous();
        for (var header : new Signatures(secret).headers("msg_1", body).entrySet()) {
            checkout = checkout.with(header.getKey(), header.getValue());
        }
        return checkout.post("/api/checkout/quotes", body).expect(200).as(Quote.class);
    }

    @Test
    void provenContactsCountAndUnprovenOnesDoNot() {
        TestSale sale = shop.node.sale(terms(9, 1).put("requiresAddress", false));
        String name = "ann" + Ids.next();
        String phone = "+" + Ids.next() % 100_000_000_000_000L;
        Held first = hold(sale, Resellers.withEmail(shop.node.shopper(), name + "@gmail.com"));
        setPhone(first, phone, true);
        assertThat(payByHand(first)).isNull();
        setPhone(first, null, false);

        Held alias = hold(sale, Resellers.withEmail(shop.node.shopper(), "a." + name.substring(1) + "+2@gmail.com"));
        alias.ask().expect(ErrorCode.HOUSEHOLD_LIMIT);

        // The number has moved to another account, behind the same network address.
        Held heir = hold(
                sale,
                Resellers.withEmail(
                        shop.node
                                .shopper()
                                .with("X-Forwarded-For", first.shopper().address()),
                        name + "@example.com"));
        setPhone(heir, phone, true);
        heir.ask().expect(ErrorCode.HOUSEHOLD_LIMIT);
        setPhone(heir, phone, false);
        assertThat(payByHand(heir)).isNull();

        // It was paid with no address, and takes on none that went unchecked.
        heir.shopper().post("/api/addresses", spelling(0)).expect(200);
        assertThat(till.detail(heir.order()).details().address()).isNull();
    }

    private void setPhone(Held held, String phone, boolean proven) {
        shop.node
                .database()
                .update(
                        "UPDATE shoppers SET phone = ?, phone_proven = ? WHERE id = ?",
                        phone,
                        proven,
                        held.shopper().shopperId());
    }

    @Test
    void aCampaignsSalesShareTheLimitIfTheyAreOfOneArticle() {
        JsonObject small = terms(3, 1);
        List<TestSale> sizes = campaign(
                "sizes",
                small.copy().put("option", "S"),
                small.copy().put("option", "M").put("productId", shop.node.product(3)));
        List<TestSale> slots = campaign("slots", small, small, terms(3, 1));

        assertThat(payByHand(hold(sizes.get(0), spelling(0)))).isNull();
        assertThat(payByHand(hold(sizes.get(1), spelling(1)))).isEqualTo(OwedReason.HOUSEHOLD_LIMIT);
        assertThat(payByHand(hold(slots.get(0), spelling(2)))).isNull();
        assertThat(payByHand(hold(slots.get(1), spelling(3)))).isEqualTo(OwedReason.HOUSEHOLD_LIMIT);
        assertThat(payByHand(hold(slots.get(2), spelling(4)))).isNull();
    }

    private List<TestSale> campaign(String kind, JsonObject... sales) {
        return shop
                .admin
                .post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Shoes", "kind", kind, "sales", new JsonArray(List.of(sales))))
                .expect(201)
                .as(Campaign.class)
                .sales()
                .stream()
                .map(sale -> new TestSale(shop.node, sale.id()))
                .toList();
    }

    @Test
    void aSaleWithNoLimitKeepsNoMarksAndALimitBelowOneOrderIsRefused() {
        TestSale sale = shop.sale(2);

        assertThat(payByHand(hold(sale, spelling(0)))).isNull();
        assertThat(payByHand(hold(sale, spelling(0)))).isNull();

        assertThat(marks(sale)).isEmpty();
        shop.admin.post("/api/admin/sales", terms(5, 1).put("maxQuantity", 2)).expectBadField("access.householdLimit");
    }
}
