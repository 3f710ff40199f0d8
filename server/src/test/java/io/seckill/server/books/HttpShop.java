package io.seckill.server.books;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.OutsideValue;
import io.seckill.model.order.EntryChange;
import io.seckill.model.sale.GuestList;
import io.seckill.server.books.BooksModel.ModelOrder;
import io.seckill.server.books.BooksModel.ModelPayment;
import io.seckill.server.books.BooksModel.ModelSale;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Sql;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real node, used as its shoppers and staff use it. */
final class HttpShop implements TestedShop {
    private final TestNode node;
    private final Api admin;
    private final List<Api> shoppers;
    private final List<Long> shopperIds;
    private final List<TestSale> sales;
    private final String productPath;
    private final List<String> orderIds = new ArrayList<>();
    private final Map<Integer, String> bans = new HashMap<>();

    HttpShop(TestNode node, BooksModel model) {
        this.node = node;
        admin = node.admin();
        shoppers = Stream.generate(node::shopper).limit(History.SHOPPERS).toList();
        shopperIds = shoppers.stream().map(Api::shopperId).toList();
        String productId = node.product(BooksModel.PRODUCT_STOCK);
        productPath = "/api/admin/products/" + productId;
        String campaignId = admin.post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Model", "campaignLimit", BooksModel.CAMPAIGN_LIMIT))
                .expect(201)
                .text("id");
        sales = model.sales.stream()
                .map(sale -> node.sale(
                        (sale.fair ? node.fairStart(sale.stock).put("claimSeconds", 3600) : node.terms(sale.stock))
                                .put("productId", productId)
                                .put("campaignId", campaignId)
                                .put("maxQuantity", BooksModel.MAX_QUANTITY)
                                .put("maxLapsedHolds", BooksModel.MAX_LAPSES)
                                .put("waitlist", sale.hasWaitlist)
                                .put("outsideSource", sale.draw ? "A die" : null)
                                .put("allocation", sale.draw ? "draw" : sale.fair ? "fair_start" : "first_come")))
                .toList();
    }

    private static boolean accepted(Answer answer) {
        assertThat(answer.status()).as("%s", answer).isIn(200, 409);
        return answer.status() == 200;
    }

    private Optional<OrderRow> stored(String orderId) {
        return node.database()
                .call(sql -> OrderRow.find(sql, OrderId.parse(orderId).orElseThrow()));
    }

    /** Units that have just come back, and a gate just rebuilt, refuse for half a second. */
    @Override
    public Bought buy(
            ModelSale sale, int shopper, int quantity, boolean mayWait, long seenPriceMinor, String expected) {
        Api api = shoppers.get(shopper);
        Answer answer = Eventually.get(
                () -> api.post(sales.get(sale.index).buyPath(api) + "?quantity=" + quantity + "&waitlist=" + mayWait
                        + "&priceMinor=" + seenPriceMinor),
                got -> got.status() < 300 || got.code().matches(expected));
        if (answer.status() >= 300) {
            return new Bought(answer.code(), null);
        }
        String id = answer.text("orderId");
        if (answer.status() == 202) {
            Eventually.get(() -> stored(id), Optional::isPresent);
            orderIds.add(id);
        }
        return new Bought(answer.status() == 202 ? "new" : "repeat", id);
    }

    /** A change takes a moment to reach the node's memory. */
    @Override
    public boolean admits(ModelSale sale, int shopper, String code, boolean expected) {
        String path = "/api/sales/" + sales.get(sale.index).id() + "/path?accessCode=" + code;
        Answer answer = Eventually.get(
                () -> shoppers.get(shopper).post(path, "{}"), got -> got.status() == (expected ? 200 : 403));
        return !"access_required".equals(answer.code());
    }

    @Override
    public boolean correct(ModelSale sale) {
        TestSale tested = sales.get(sale.index);
        admin.send(
                        "PUT",
                        tested.adminPath("/guests"),
                        new GuestList(sale.guests.stream().map(this::idOf).toList()))
                .expect(200);
        JsonObject access = JsonObject.of("codes", Stream.ofNullable(sale.code).toList(), "guestList", sale.forGuests);
        return accepted(admin.send(
                "PATCH", tested.adminPath(""), JsonObject.of("priceMinor", sale.priceMinor, "access", access)));
    }

    @Override
    public boolean cancel(ModelOrder order, boolean byShopper) {
        return accepted(
                byShopper
                        ? shoppers.get(order.shopper)
                                .post(sales.get(order.sale.index).orderPath(order.id) + "/cancel")
                        : admin.post("/api/admin/orders/" + order.id + "/cancel"));
    }

    @Override
    public void expire(ModelOrder order) {
        new Till(node).dueAt(List.of(order.id), 1);
    }

    @Override
    public String pay(ModelOrder order, long amountMinor) {
        String path = "/api/admin/orders/" + order.id + "/payments";
        JsonObject payment = JsonObject.of("reference", UUID.randomUUID().toString(), "amountMinor", amountMinor);
        Answer first = admin.post(path, payment).expect(200);
        assertThat(admin.post(path, payment).json()).isEqualTo(first.json());
        return first.text("paymentId");
    }

    @Override
    public void refund(ModelOrder order, boolean restock) {
        admin.post("/api/admin/orders/" + order.id + "/refund", JsonObject.of("restock", restock))
                .expect(200);
    }

    @Override
    public void refund(ModelPayment payment) {
        admin.post("/api/admin/payments/" + payment.id + "/refund", "{}").expect(200);
    }

    @Override
    public void refundPart(ModelPayment payment, boolean restock) {
        admin.post(
                        "/api/admin/payments/" + payment.id + "/refunds",
                        JsonObject.of("amountMinor", 1, "restock", restock))
                .expect(201);
    }

    @Override
    public boolean changeStock(ModelSale sale, int delta) {
        return accepted(admin.post(sales.get(sale.index).adminPath("/stock"), JsonObject.of("delta", delta)));
    }

    @Override
    public boolean setPaused(ModelSale sale, boolean paused) {
        return accepted(admin.post(sales.get(sale.index).adminPath(paused ? "/pause" : "/resume")));
    }

    @Override
    public void end(ModelSale sale) {
        admin.post(sales.get(sale.index).adminPath("/end")).expect(200);
    }

    @Override
    public List<String> draw(ModelSale sale) {
        String path = sales.get(sale.index).adminPath("/draw");
        Eventually.get(() -> admin.post(path, new OutsideValue("4")), answer -> answer.status() == 200);
        return ranks(sale);
    }

    @Override
    public List<String> start(ModelSale sale) {
        sales.get(sale.index).start();
        return ranks(sale);
    }

    @Override
    public boolean claim(ModelOrder order) {
        return accepted(
                shoppers.get(order.shopper).post(sales.get(order.sale.index).orderPath(order.id) + "/claim"));
    }

    @Override
    public String changeEntry(ModelOrder entry, int quantity) {
        TestSale sale = sales.get(entry.sale.index);
        Answer answer = shoppers.get(entry.shopper)
                .send("PUT", sale.orderPath(entry.id) + "/entry", new EntryChange(sale.id(), quantity));
        String id = accepted(answer) ? answer.text("orderId") : null;
        if (id != null && !id.equals(entry.id)) {
            orderIds.add(id);
        }
        return id;
    }

    private List<String> ranks(ModelSale sale) {
        String path = sales.get(sale.index).adminPath("/draw");
        Draw draw = Eventually.get(() -> admin.get(path).as(Draw.class), Draw::drawn);
        List<DrawEntry> entries = node.anonymous()
                .get("/api/sales/" + draw.saleId() + "/draw/entries")
                .page(DrawEntry.class)
                .items();
        assertThat(DrawCheck.compare(draw, entries).faults()).isEmpty();
        return entries.stream()
                .sorted(Comparator.comparing(DrawEntry::rank))
                .map(DrawEntry::entryId)
                .toList();
    }

    @Override
    public void setBanned(int shopper, boolean banned) {
        if (banned) {
            Answer ban = admin.post("/api/admin/bans", JsonObject.of("target", idOf(shopper)));
            bans.put(shopper, ban.expect(201).text("id"));
        } else {
            admin.send("DELETE", "/api/admin/bans/" + bans.remove(shopper), null)
                    .expect(204);
        }
    }

    @Override
    public void erase(int shopper) {
        admin.post("/api/admin/shoppers/" + idOf(shopper) + "/erase", "{}").expect(204);
    }

    private String idOf(int shopper) {
        return Ids.SHOPPER.format(shopperIds.get(shopper));
    }

    @Override
    public void rebuildGate() {
        node.parts().keeper().rebuild(sales.getFirst().listing().row().gateId());
    }

    @Override
    public void setUnsold(int units) {
        String file = "sku,name,price,currency,stock\n" + admin.get(productPath).text("sku") + ",Kettle,50.00,EUR,"
                + units + "\n";
        admin.with("Content-Type", "text/csv")
                .post("/api/admin/products/import", file)
                .expect(200);
    }

    @Override
    public void awaitState(State expected, String after) {
        Eventually.holds(() -> assertThat(state()).as(after).isEqualTo(expected));
    }

    private State state() {
        String ofSales = " WHERE sale_id IN "
                + Sql.in(sales.stream().map(TestSale::number).toList());
        Map<String, String> statuses = node.database().list("SELECT * FROM orders" + ofSales, OrderRow::read).stream()
                .collect(Collectors.toMap(
                        order -> order.id().toString(),
                        order -> order.unclaimed() ? "turn" : Json.name(order.status())));
        return new State(
                admin.get(productPath).json().getInteger("available"),
                sales.stream()
                        .map(TestSale::settledBooks)
                        .map(books ->
                                List.of(books.stock(), books.available(), books.held(), books.paid(), books.returned()))
                        .toList(),
                orderIds.stream().map(statuses::get).toList(),
                node.database().list("SELECT state FROM payments" + ofSales + " ORDER BY id", row -> row.getString(1)));
    }
}
