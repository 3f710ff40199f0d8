package io.seckill.server.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.Language;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.ArticleSold;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.RefundBatch;
import io.seckill.model.report.StatementLine;
import io.seckill.model.report.VariantSold;
import io.seckill.model.sale.Audit;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** From finding an order to sending it off. */
class OrdersOutTest {
    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);
    private final OrdersApi api =
            AdminClient.withToken(node.url(), till.admin().token()).orders();
    private final TestSale sale = node.sale(300);
    private final String unique = Long.toHexString(Ids.next());

    private static DeliveryDetails details(String recipient, String phone) {
        return new DeliveryDetails(
                new PostalAddress(recipient, phone, "DE", null, "Köln", "Dom 1", null, "50667"), null);
    }

    private Order order(String recipient, String phone) {
        Api shopper = node.shopper();
        shopper.send("PUT", "/api/delivery-details", details(recipient, phone)).expect(200);
        return sale.hold(shopper, 1);
    }

    private Order paid(String recipient) {
        Order order = order(recipient, "1");
        till.pay(order);
        return order;
    }

    private List<String> ids(OrderFilter filter) {
        return AdminClient.<OrderSummary>all(cursor -> api.search(filter, cursor, 2)).stream()
                .map(OrderSummary::orderId)
                .toList();
    }

    private List<String> found(String text) {
        return ids(new OrderFilter(sale.id(), null, text));
    }

    @Test
    void oneBoxFindsAnOrderByAnythingThatACallerKnows() {
        Order zoe = order("Zoë van Müller", "0151 / 2345-6789");
        Order yoshida = order("𠮷田 太郎", "+65 9123 4567");
        Order moved = order("Old Name", "555");
        Order namesake = order("Max Muller", "+1 415 345 6789");
        api.correctDetails(moved.orderId(), details("100% New_Name", "555"));
        String shopperId = api.get(zoe.orderId()).order().shopperId();
        node.database()
                .update(
                        "INSERT INTO shoppers (id, email) VALUES (?, ?)",
                        Ids.SHOPPER.parse(shopperId),
                        unique + "@example.com");
        api.pay(zoe.orderId(), new NewPayment("pi_" + unique, 1000, 0, 0, null));
        api.ship(List.of(new Shipment(zoe.orderId(), "WRONG" + unique)));
        api.ship(List.of(new Shipment(zoe.orderId(), "1Z " + unique + ", JD" + unique)));

        for (String text : List.of(
                "zoe v",
                "+49 151 23456789",
                "\u202A015123456789\u202C",
                unique + "@EXAMPLE.com",
                "pi_" + unique,
                "1z" + unique,
                "JD " + unique,
                "#" + zoe.orderId().toUpperCase(Locale.ROOT),
                shopperId)) {
            assertThat(found(text)).as(text).containsExactly(zoe.orderId());
        }
        for (String text : List.of("𠮷田", "太郎", "91234567", "4567")) {
            assertThat(found(text)).as(text).containsExactly(yoshida.orderId());
        }
        assertThat(found("MULL")).containsExactly(namesake.orderId(), zoe.orderId());
        assertThat(found("6789")).containsExactly(namesake.orderId(), zoe.orderId());
        assertThat(ids(new OrderFilter(sale.id(), OrderStatus.PAID, "MULL"))).containsExactly(zoe.orderId());
        assertThat(found("100% new_")).containsExactly(moved.orderId());
        for (String text : List.of("Old Name", "%", "_", "WRONG" + unique, "789", "\u200E")) {
            assertThat(found(text)).as(text).isEmpty();
        }
        assertThat(ids(new OrderFilter(null, null, "pi_" + unique))).containsExactly(zoe.orderId());
        assertThat(api.get(zoe.orderId()).order())
                .extracting(OrderSummary::recipient, OrderSummary::email)
                .containsExactly("Zoë van Müller", unique + "@example.com");
    }

    @Test
    void aSearchThatMatchesTooManyAsksForMore() {
        long first = Ids.next();
        String saved = Json.text(details("Q" + unique, "1"));
        node.database()
                .write(sql -> sql.insertAll(
                        "INSERT INTO order_details",
                        IntStream.rangeClosed(0, SearchBox.MAX_MATCHES)
                                .mapToObj(i -> new Object[] {first, i, saved})
                                .toList(),
                        ""));

        assertThat(till.admin()
                        .get("/api/admin/orders?q=Q" + unique)
                        .expectBadField("q")
                        .text("detail"))
                .contains("type more");
        till.admin().get("/api/admin/orders?q=" + "x".repeat(255)).expectBadField("q");
        node.database().update("DELETE FROM order_details WHERE sale_id = ?", first);
    }

    @Test
    void manyOrdersAreCancelledOrRefundedAndThoseThatCannotBeAreNamed() {
        List<String> ids =
                till.holdMany(sale, 4).stream().map(OrderId::toString).toList();
        ids.subList(0, 2).forEach(id -> api.pay(id, new NewPayment(id, 1000, 490, 0, null)));
        String unknown = "o_1_1";

        BatchOutcome cancelled = api.cancelAll(List.of(ids.get(1), ids.get(2), ids.get(3), ids.get(3), unknown));
        BatchOutcome refunded = api.refundAll(ids.subList(0, 3), true);

        assertThat(cancelled.done()).isEqualTo(2);
        assertThat(cancelled.skipped())
                .extracting(BatchOutcome.Skipped::orderId, BatchOutcome.Skipped::code)
                .containsExactly(tuple(ids.get(1), ErrorCode.WRONG_STATE), tuple(unknown, ErrorCode.NOT_FOUND));
        assertThat(refunded.skipped()).extracting(BatchOutcome.Skipped::orderId).containsExactly(ids.get(2));
        assertThat(api.refundAll(ids.subList(0, 2), true)).isEqualTo(new BatchOutcome(2, List.of()));
        assertThat(till.statement(sale).lines())
                .extracting(StatementLine::refundedMinor)
                .containsExactly(2980L);
        assertThat(sale.audit().available()).isEqualTo(300);
        till.admin()
                .post("/api/admin/order-refunds", new RefundBatch(List.of(ids.get(0), "7"), false))
                .expectBadField("orderIds[1]");
    }

    @Test
    void aBatchLeavesTheBooksAsSingleRefundsDo() {
        List<String> ids =
                till.holdMany(sale, 260).stream().map(OrderId::toString).toList();
        List<String> paid = ids.subList(0, 4);
        paid.forEach(id -> api.pay(id, new NewPayment(id, 1000, 490, 10, null)));
        String partly = api.get(paid.get(3)).payments().getFirst().id();
        till.admin()
                .post("/api/admin/payments/" + partly + "/refunds", new NewRefund(300L, false))
                .expect(201);

        till.admin()
                .post("/api/admin/orders/" + paid.get(0) + "/refund", new Refund(false))
                .expect(200);
        assertThat(api.refundAll(paid.subList(1, 4), false)).isEqualTo(new BatchOutcome(3, List.of()));
        assertThat(api.cancelAll(ids.subList(4, 260))).isEqualTo(new BatchOutcome(256, List.of()));

        assertThat(money(paid.get(1)))
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*\\.(id|\\w+Id|reference|\\w+At)")
                .isEqualTo(money(paid.get(0)));
        assertThat(money(paid.get(1)).refunds().getFirst().settledAt()).isNotNull();
        assertThat(ids(new OrderFilter(sale.id(), OrderStatus.REFUNDED, null))).isEqualTo(paid.reversed());
        assertThat(till.statement(sale).lines())
                .extracting(StatementLine::refundedMinor)
                .containsExactly(6000L);
        assertThat(sale.audit())
                .extracting(Audit::held, Audit::paid, Audit::available)
                .containsExactly(0, 4, 296);
    }

    private OrderMoney money(String orderId) {
        return till.admin()
                .get("/api/admin/orders/" + orderId + "/money")
                .expect(200)
                .as(OrderMoney.class);
    }

    @Test
    void unitsOfABatchGoToThoseWhoStillWait() {
        TestSale listed = node.sale(node.terms(1).put("waitlist", true));
        List<String> ids = Stream.generate(node::shopper)
                .limit(3)
                .map(shopper -> listed.result(
                                shopper,
                                shopper.post(listed.buyPath(shopper) + "?waitlist=true")
                                        .expect(202)
                                        .text("orderId"))
                        .orderId())
                .toList();
        Eventually.holds(() -> assertThat(ids(new OrderFilter(listed.id(), OrderStatus.WAITLISTED, null)))
                .hasSize(2));

        assertThat(api.cancelAll(ids.subList(0, 2)).done()).isEqualTo(2);

        assertThat(ids.stream().map(id -> api.get(id).order().status()))
                .containsExactly(OrderStatus.CANCELLED, OrderStatus.CANCELLED, OrderStatus.HELD);
        assertThat(listed.settledBooks().held()).isOne();
    }

    @Test
    void holdsFromBeforeASaleHadAPaymentWindowAreFound() {
        TestSale open = node.sale(node.terms(9).putNull("paymentWindowSeconds"));
        List<String> ids = new ArrayList<>();
        OrderFilter held = new OrderFilter(open.id(), OrderStatus.HELD, null);
        for (int i = 0; i < 5; i++) {
            if (i == 4) {
                till.admin()
                        .send("PATCH", open.adminPath(""), JsonObject.of("paymentWindowSeconds", 600))
                        .expect(200);
            }
            ids.addFirst(open.hold(node.shopper(), 1).orderId());
            assertThat(ids(held)).isEqualTo(ids);
        }
    }

    @Test
    void anOrderIsLeftToShipWhateverBecameOfTheOthers() {
        List<String> ids = Stream.of("Ann", "Bob", "Cy", "Di")
                .map(name -> paid(name).orderId())
                .toList();
        OrderFilter toShip = new OrderFilter(sale.id(), null, null, true);
        api.ship(List.of(new Shipment(ids.get(0), "1"), new Shipment(ids.get(1), null)));
        api.refundAll(ids.subList(1, 3), false);

        assertThat(ids(toShip)).containsExactly(ids.get(3));
        api.ship(List.of(new Shipment(ids.get(3), null)));
        assertThat(ids(toShip)).isEmpty();
    }

    @Test
    void shippedAndDisputedOrdersLeaveThePackingListAndItsSlips() throws IOException {
        Order due = paid("<b>Ann & Co</b>");
        Order untracked = paid("Bob");
        Order disputed = paid("Cy");
        OrderId id = OrderId.parse(disputed.orderId()).orElseThrow();
        long dispute = Ids.next();
        node.database()
                .update(
                        "INSERT INTO disputes (id, payment_id, sale_id, serial, provider, reference, state, amount_minor, currency, opened_at) VALUES (?, 1, ?, ?, 'stripe', ?, 'open', 1000, 'EUR', 1)",
                        dispute,
                        id.saleId(),
                        id.serial(),
                        unique);
        api.ship(List.of(new Shipment(untracked.orderId(), null)));
        OrderFilter toShip = new OrderFilter(sale.id(), null, null, true);

        assertThat(ids(toShip)).containsExactly(due.orderId());
        assertThat(till.csv(sale.adminPath("/packing.csv")))
                .extracting(row -> row.get("orderId"))
                .containsExactly(due.orderId());
        assertThat(api.get(disputed.orderId()).order().disputed()).isTrue();
        assertThat(till.admin()
                        .get("/api/admin/packing-slips.html?saleId=" + sale.id())
                        .expect(200)
                        .text())
                .containsOnlyOnce("<section")
                .contains(due.orderId(), "&lt;b>Ann &amp; Co", "Köln 50667", "Germany", "Kettle");
        try (InputStream page = api.packingSlips(List.of(untracked.orderId(), due.orderId()), Language.ZH)) {
            assertThat(new String(page.readAllBytes(), UTF_8)).containsSubsequence("装箱单", "Bob", "德国", "Ann");
        }
        till.admin()
                .get("/api/admin/packing-slips.html?orderIds=" + disputed.orderId())
                .expect(ErrorCode.WRONG_STATE);

        node.database().update("UPDATE disputes SET state = 'won' WHERE id = ?", dispute);
        assertThat(ids(toShip)).containsExactly(disputed.orderId(), due.orderId());
    }

    @Test
    void shippingAgainWithNoNumberKeepsTheNumber() {
        Order order = paid("Ann");
        api.ship(List.of(new Shipment(order.orderId(), unique)));

        api.ship(List.of(new Shipment(order.orderId(), null)));

        assertThat(api.get(order.orderId()).order().trackingNumber()).isEqualTo(unique);
    }

    @Test
    void anArticlesSizesAndSalesAreOneLineOfItsReport() {
        long articleId = Ids.PRODUCT.parse(sale.read().productId());
        TestSale again = node.sale(
                node.terms(5).put("productId", sale.read().productId()).put("priceMinor", 700));
        TestSale large = node.sale(node.terms(5).put("maxQuantity", 2).put("waitlist", true));
        node.database()
                .update(
                        "UPDATE products SET grouped_in = ?, position = 1 WHERE id = ?",
                        articleId,
                        Ids.PRODUCT.parse(large.read().productId()));
        Order shipped = large.hold(node.shopper(), 2);
        List.of(sale.hold(node.shopper(), 1), again.hold(node.shopper(), 1), shipped)
                .forEach(till::pay);
        api.ship(List.of(new Shipment(shipped.orderId(), null)));
        String article = Ids.ARTICLE.format(articleId);

        assertThat(api.goods(article).items())
                .containsExactly(new ArticleSold(
                        article,
                        "Kettle",
                        "EUR",
                        4,
                        2,
                        3700,
                        List.of(
                                new VariantSold(null, sale.read().sku(), 2, 0, 1700),
                                new VariantSold(null, large.read().sku(), 2, 2, 2000))));
        assertThat(api.statement(article).lines())
                .extracting(StatementLine::keptMinor)
                .containsExactly(3700L);
        assertThat(ids(new OrderFilter(article, null, null))).hasSize(3);
        till.admin().get("/api/admin/articles/a_1/goods").expect(ErrorCode.NOT_FOUND);
    }
}
