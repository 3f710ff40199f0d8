package io.seckill.server.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.order.Order;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.report.Accounts;
import io.seckill.model.report.AccountsLine;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Turnover;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What needs a shop of its own: its zones apply to every order, and its accounts hold every payment. */
class AccountsAndZonesTest {
    private static TestNode node;
    private static AdminClient client;

    @BeforeAll
    static void start() {
        // Its days begin at a quarter past the hour, UTC.
        node = TestNode.start(Map.of("SECKILL_TIME_ZONE", "Asia/Kathmandu"));
        client = AdminClient.withToken(node.url(), node.admin().token());
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static long millis(String inShop) {
        return LocalDateTime.parse(inShop)
                .atZone(ZoneId.of("Asia/Kathmandu"))
                .toInstant()
                .toEpochMilli();
    }

    private static long quarter(String inShop) {
        return millis(inShop) / Turnover.QUARTER_MILLIS;
    }

    private static long pay(TestSale sale, long goods, long shipping, long tax, String at) {
        return pay(sale.hold(node.shopper(), 1), goods, shipping, tax, at);
    }

    private static long pay(Order order, long goods, long shipping, long tax, String at) {
        long id = Ids.PAYMENT.parse(client.orders()
                .pay(order.orderId(), new NewPayment(Till.newReference(), goods, shipping, tax, null))
                .paymentId());
        node.database().update("UPDATE payments SET received_at = ? WHERE id = ?", millis(at), id);
        node.database().update("UPDATE turnover SET quarter = ? ORDER BY quarter DESC LIMIT 1", quarter(at));
        return id;
    }

    @Test
    void theAccountsCountEachSumOnItsDayInTheShopsZone() {
        TestSale sale = node.sale(10);
        pay(sale, 1000, 0, 0, "2025-02-28T23:59:59.999");
        long refunded = pay(sale, 1000, 490, 283, "2025-03-01T00:00");
        long disputed = pay(sale, 1000, 0, 0, "2025-03-01T23:59:59.999");
        pay(sale, 900, 50, 0, "2025-03-02T00:00");
        pay(sale, 1000, 0, 0, "2025-04-01T00:00");
        JsonObject inYen = node.terms(1);
        node.database()
                .update(
                        "UPDATE products SET currency = 'JPY' WHERE id = ?",
                        Ids.PRODUCT.parse(inYen.getString("productId")));
        pay(node.sale(inYen), 1000, 0, 0, "2025-03-31T12:00");
        node.database()
                .update("UPDATE turnover SET included_tax_minor = 160 WHERE quarter = ?", quarter("2025-03-01T23:59"));
        client.orders().markRefunded(Ids.PAYMENT.format(refunded));
        node.database()
                .update("UPDATE refunds SET settled_at = ? WHERE payment_id = ?", millis("2025-03-02T10:00"), refunded);
        node.database()
                .update(
                        "INSERT INTO disputes (id, payment_id, sale_id, serial, provider, reference, state, amount_minor, currency, opened_at, closed_at)"
                                + " SELECT 1, id, sale_id, serial, 'stripe', 'dp', 'lost', 1000, 'EUR', 1, ? FROM payments WHERE id = ?",
                        millis("2025-03-31T23:59"),
                        disputed);

        Accounts march = client.orders().accounts(null, LocalDate.of(2025, 3, 31));

        assertThat(march.totals())
                .containsExactly(
                        new AccountsLine(null, "EUR", 3, 2000, 490, 283, 950, 3723, 1773, 1000, 950, 160, 283),
                        new AccountsLine(null, "JPY", 1, 1000, 0, 0, 0, 1000, 0, 0, 1000, 0, 0));
        assertThat(node.admin()
                        .get("/api/admin/accounts.csv?from=2025-03-01&to=2025-03-31&excel=false")
                        .expect(200)
                        .text()
                        .lines())
                .containsExactly(
                        "date,currency,payments,goods,shipping,tax,other,received,refunded,chargedBack,net,includedTax,refundedTax",
                        "2025-03-01,EUR,2,20.00,4.90,2.83,0.00,27.73,0.00,0.00,27.73,1.60,0.00",
                        "2025-03-02,EUR,1,0.00,0.00,0.00,9.50,9.50,17.73,0.00,-8.23,0.00,2.83",
                        "2025-03-31,EUR,0,0.00,0.00,0.00,0.00,0.00,0.00,10.00,-10.00,0.00,0.00",
                        "2025-03-31,JPY,1,1000,0,0,0,1000,0,0,1000,0,0");
        node.admin().get("/api/admin/accounts?from=2025-02-30").expectBadField("from");
        node.admin().get("/api/admin/accounts?from=2025-03-02&to=2025-03-01").expectBadField("to");
    }

    @Test
    void aSecondPaymentThatTakesTheFirstOnesPlaceBecomesGoodsOnItsOwnDay() {
        TestSale sale = node.sale(1);
        Order order = sale.hold(node.shopper(), 1);
        long first = pay(order, 1000, 0, 0, "2024-05-01T12:00");
        pay(order, 1000, 490, 10, "2024-05-02T12:00");
        LocalDate day = LocalDate.of(2024, 5, 2);
        assertThat(client.orders().accounts(day, day).totals())
                .containsExactly(new AccountsLine(null, "EUR", 1, 0, 0, 0, 1500, 1500, 0, 0, 1500, 0, 0));

        client.orders().markRefunded(Ids.PAYMENT.format(first));

        assertThat(client.orders().accounts(day, day).totals())
                .containsExactly(new AccountsLine(null, "EUR", 1, 1000, 490, 10, 0, 1500, 0, 0, 1500, 0, 0));
    }

    @Test
    void aShopperLearnsWhereTheShopDeliversAndFaultyZonesChangeNothing() {
        String charges = "/api/delivery-charges?goodsMinor=1999&currency=eur&country=";
        JsonObject home = JsonObject.of(
                "name",
                "Home",
                "areas",
                JsonArray.of(JsonObject.of("country", "de")),
                "fees",
                JsonArray.of(JsonObject.of("currency", "eur", "feeMinor", 490)),
                "taxPercent",
                19);
        Function<JsonObject, Answer> add = other -> node.admin()
                .send("PUT", "/api/admin/delivery-zones", JsonObject.of("items", JsonArray.of(home, other)));
        assertThat(node.anonymous().get(charges + "FR").expect(200).as(Charges.class))
                .isEqualTo(Charges.goodsOnly(1999, "EUR"));

        add.apply(JsonObject.of("name", "Rest", "areas", JsonArray.of(), "delivers", false))
                .expect(200);

        assertThat(add.apply(home.copy().put("name", "Again"))
                        .expectBadField("items[1].areas[0]")
                        .text("detail"))
                .contains("the zone Home");
        add.apply(home.copy().put("taxPercent", 1.23456)).expectBadField("items[1].taxPercent");
        add.apply(home.copy().put("areas", JsonArray.of(JsonObject.of("country", "UK"))))
                .expectBadField("items[1].areas[0].country");
        assertThat(node.anonymous()
                        .get("/api/delivery-zones")
                        .expect(200)
                        .as(DeliveryZones.class)
                        .items())
                .extracting(DeliveryZone::name)
                .containsExactly("Home", "Rest");
        assertThat(node.anonymous().get(charges + "de").expect(200).as(Charges.class))
                .isEqualTo(new Charges("EUR", 1999, 490, 0, 2489, 397, "Home"))
                .isEqualTo(client.delivery().charges(1999, "EUR", "DE", null, null));
        node.anonymous().get(charges + "FR").expect(ErrorCode.NO_DELIVERY);
        node.anonymous().get("/api/delivery-charges?goodsMinor=19.99").expectBadField("goodsMinor");
    }
}
