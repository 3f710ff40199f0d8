package io.seckill.server.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.Sale;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);
    private final OrdersApi api =
            AdminClient.withToken(node.url(), till.admin().token()).orders();

    private List<String> ids(String scopeId, OrderStatus status, String text) {
        return AdminClient.<OrderSummary>all(cursor -> api.search(new OrderFilter(scopeId, status, text), cursor))
                .stream()
                .map(OrderSummary::orderId)
                .toList();
    }

    @Test
    void ordersAreFoundBySaleStatusPhoneAndId() {
        TestSale sale = node.sale(10);
        Api shopper = node.shopper();
        String digits = String.format("%08d", Ids.next() % 100_000_000);
        node.database()
                .update("INSERT INTO shoppers (id, phone) VALUES (?, ?)", shopper.shopperId(), "+86137" + digits);
        Order cancelled = sale.hold(shopper, 1);
        api.cancel(cancelled.orderId());
        Order paid = sale.hold(shopper, 1);
        till.pay(paid);
        Order held = sale.hold(node.shopper(), 1);
        Order refunded = sale.hold(node.shopper(), 1);
        till.pay(refunded);
        api.refund(refunded.orderId(), new Refund(false));
        Order elsewhere = node.sale(1).hold(shopper, 1);

        assertThat(ids(sale.id(), null, null))
                .containsExactly(refunded.orderId(), held.orderId(), paid.orderId(), cancelled.orderId());
        Map<OrderStatus, Order> byStatus = Map.of(
                OrderStatus.CANCELLED,
                cancelled,
                OrderStatus.PAID,
                paid,
                OrderStatus.HELD,
                held,
                OrderStatus.REFUNDED,
                refunded);
        for (OrderStatus status : OrderStatus.values()) {
            assertThat(ids(sale.id(), status, null))
                    .as("%s", status)
                    .isEqualTo(Stream.ofNullable(byStatus.get(status))
                            .map(Order::orderId)
                            .toList());
        }
        assertThat(ids(null, null, " 137 " + digits))
                .containsExactly(elsewhere.orderId(), paid.orderId(), cancelled.orderId());
        assertThat(ids(null, OrderStatus.PAID, "+86137" + digits)).containsExactly(paid.orderId());
        assertThat(ids(null, null, api.get(held.orderId()).order().shopperId())).containsExactly(held.orderId());
        assertThat(ids(null, null, held.orderId())).containsExactly(held.orderId());
        assertThat(ids(elsewhere.saleId(), null, held.orderId())).isEmpty();
        assertThat(ids(null, null, "' OR 1=1")).isEmpty();
        assertThat(api.get(paid.orderId()).order().phone()).isEqualTo("+86137" + digits);
        till.admin().get("/api/admin/orders?saleId=7").expectBadField("saleId");
        till.admin().get("/api/admin/orders?status=lost").expectBadField("status");
    }

    @ParameterizedTest
    @CsvSource({"250, 600", "250,"})
    void everyHoldIsListedOnceWithOrWithoutAWindow(int count, Integer windowSeconds) {
        TestSale sale = node.sale(node.terms(count).put("paymentWindowSeconds", windowSeconds));
        List<String> held = new ArrayList<>(
                till.holdMany(sale, count).stream().map(OrderId::toString).toList());
        till.admin().post(sale.adminPath("/end")).expect(200);
        api.cancel(held.remove(7));
        Collections.reverse(held);

        assertThat(ids(sale.id(), OrderStatus.HELD, null)).isEqualTo(held);
    }

    @Test
    void sizesShareOneListOneExportAndOneStatement() throws IOException {
        JsonArray sizes =
                JsonArray.of(node.terms(3).put("option", "10-12"), node.terms(3).put("option", "42"));
        sizes.getJsonObject(1)
                .put("startsAt", sizes.getJsonObject(0).getValue("startsAt"))
                .put("endsAt", sizes.getJsonObject(0).getValue("endsAt"));
        Campaign campaign = till.admin()
                .post("/api/admin/campaigns", JsonObject.of("name", "Shoe", "kind", "sizes", "sales", sizes))
                .expect(201)
                .as(Campaign.class);
        List<String> newestFirst = new ArrayList<>();
        campaign.sales().stream()
                .sorted(Comparator.comparing(Sale::id))
                .forEach(size -> IntStream.range(0, 3).forEach(i -> {
                    Order order = new TestSale(node, size.id()).hold(node.shopper(), 1);
                    till.pay(order);
                    newestFirst.add(0, order.orderId());
                }));
        String path = "/api/admin/campaigns/" + campaign.id();

        for (String list : List.of("orders?status=paid&", "orders?", "payments?")) {
            List<JsonObject> paged = AdminClient.all(cursor -> {
                JsonObject page = till.admin()
                        .get("/api/admin/" + list + "limit=2&campaignId=" + campaign.id()
                                + (cursor == null ? "" : "&cursor=" + cursor))
                        .expect(200)
                        .json();
                return new Page<>(
                        page.getJsonArray("items").stream()
                                .map(JsonObject.class::cast)
                                .toList(),
                        page.getString("next"));
            });
            assertThat(paged).extracting(item -> item.getString("orderId")).isEqualTo(newestFirst);
        }
        assertThat(till.csv(path + "/packing.csv"))
                .extracting(row -> row.get("size"))
                .containsOnly("10-12\t", "42")
                .hasSize(6);
        assertThat(api.statement(campaign.id()).lines().get(0).keptMinor()).isEqualTo(6000);
        try (InputStream file = api.export(campaign.id(), Export.PAYMENTS)) {
            assertThat(new String(file.readAllBytes(), UTF_8).lines()).hasSize(7);
        }
        till.admin().get("/api/admin/campaigns/c_1/orders.csv").expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void exportsOpenInExcelAsTheyWereMeantAndProgramsCanHaveThemPlain() {
        JsonObject terms = node.terms(1).put("zone", "Asia/Shanghai");
        node.database()
                .update(
                        "UPDATE products SET name = '电水壶' WHERE id = ?",
                        Ids.PRODUCT.parse(terms.getString("productId")));
        TestSale sale = node.sale(terms);
        Api shopper = node.shopper();
        shopper.send("PUT", "/api/delivery-details", Addresses.of("=1+1")).expect(200);
        Order order = sale.hold(shopper, 1);
        String reference = "4200" + Ids.next();
        till.pay(order.orderId(), JsonObject.of("reference", reference, "amountMinor", 1000, "shippingMinor", 250))
                .expect(200);

        Answer orders = till.admin().get(sale.adminPath("/orders.csv"));
        assertThat(orders.text()).startsWith("\uFEFForderId,");
        assertThat(orders.header("Content-Disposition"))
                .isEqualTo("attachment; filename=\"" + sale.id() + "-orders.csv\"");
        assertThat(till.csv(sale.adminPath("/orders.csv")).get(0).toMap())
                .containsAllEntriesOf(Map.of(
                        "orderId",
                        order.orderId(),
                        "shopperId",
                        Ids.SHOPPER.format(shopper.shopperId()),
                        "status",
                        "paid",
                        "quantity",
                        "1",
                        "name",
                        "电水壶",
                        "amount",
                        "10.00"))
                .hasEntrySatisfying("createdAt", time -> assertThat(time).endsWith("+08:00"));
        assertThat(till.csv(sale.adminPath("/packing.csv")).get(0).toMap())
                .containsAllEntriesOf(Map.of(
                        "recipient",
                        "'=1+1",
                        "line1",
                        "人民大街 1 号, \"东门\"",
                        "postalCode",
                        "013000\t",
                        "invoiceTaxNumber",
                        "913100001234567890\t"));
        assertThat(till.csv(sale.adminPath("/payments.csv")).get(0).toMap())
                .containsAllEntriesOf(Map.of("reference", reference + "\t", "total", "12.50", "state", "kept"));
        assertThat(till.admin().get(sale.adminPath("/packing.csv?excel=false")).text())
                .startsWith("orderId,")
                .contains(",=1+1,", ",013000,");
    }

    @Test
    void anExportLongerThanOneSliceHasEachRowOnce() {
        TestSale sale = node.sale(node.terms(1).put("draft", true));
        int count = 10_001;
        node.database().write(sql -> {
            sql.insertAll(
                    "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, created_at)",
                    IntStream.range(0, count)
                            .mapToObj(i -> new Object[] {sale.number(), i, i, 1, "expired", i})
                            .toList(),
                    "");
            // Three to an order, so that a slice ends among one order's payments.
            sql.insertAll(
                    "INSERT INTO payments",
                    IntStream.range(0, count)
                            .mapToObj(i -> new Object[] {
                                sale.number(),
                                i / 3,
                                Ids.next(),
                                sale.id() + "-" + i,
                                true,
                                "refunded",
                                "late",
                                1,
                                0,
                                0,
                                "EUR",
                                "staff",
                                i,
                                i,
                                0,
                                1
                            })
                            .toList(),
                    "");
        });

        assertThat(till.csv(sale.adminPath("/orders.csv")).stream().map(row -> row.get("orderId")))
                .hasSize(count)
                .doesNotHaveDuplicates();
        assertThat(till.csv(sale.adminPath("/payments.csv")).stream().map(row -> row.get("paymentId")))
                .hasSize(count)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "=1+1|'=1+1",
                "\" @SUM(A1)\"|' @SUM(A1)",
                "-5|'-5",
                "＝1|'＝1",
                "+8613800138000|'+8613800138000",
                "007|\"007\t\"",
                "1/2|\"1/2\t\"",
                "1E5|\"1E5\t\"",
                "123456789012|\"123456789012\t\"",
                "42|42",
                "13800138000|13800138000",
                "1 High St|1 High St",
                "张三|张三"
            })
    void textThatExcelWouldRunOrConvertIsGuarded(String typed, String written) {
        assertThat(Sheet.guarded(typed)).isEqualTo(written);
    }
}
