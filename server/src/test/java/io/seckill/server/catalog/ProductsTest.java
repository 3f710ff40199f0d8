package io.seckill.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.order.Order;
import io.seckill.model.product.Product;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProductsTest {
    private static final String PRODUCTS = "/api/admin/products";

    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final String tag = "T" + Ids.next();

    private JsonObject fields(String sku, String name) {
        return JsonObject.of("sku", tag + sku, "name", name, "priceMinor", 1250, "currency", "EUR", "stock", 100);
    }

    private Product create(String sku, String name) {
        return admin.post(PRODUCTS, fields(sku, name)).expect(201).as(Product.class);
    }

    private Product read(Product product) {
        return admin.get(PRODUCTS + "/" + product.id()).expect(200).as(Product.class);
    }

    private Answer edit(Product product, String field, Object value) {
        return admin.send("PATCH", PRODUCTS + "/" + product.id(), JsonObject.of(field, value));
    }

    private Page<Product> search(String words, String more) {
        return admin.get(PRODUCTS + "?q=" + URLEncoder.encode(tag + " " + words, StandardCharsets.UTF_8) + more)
                .expect(200)
                .page(Product.class);
    }

    private TestSale sale(Product product, int stock) {
        return node.sale(node.terms(stock).put("productId", product.id()));
    }

    private long unitsFromOutside(Product product) {
        return node.database()
                .call(sql -> sql.number(
                        "SELECT SUM(IF(source = 'outside', units, -units)) FROM stock_movements"
                                + " WHERE product_id = ? AND sale_id IS NULL",
                        Ids.PRODUCT.parse(product.id())));
    }

    @Test
    void stockCountsFrozenAndHeldUnitsButNotDrafts() {
        Product product = create("a", "Kettle");
        node.sale(node.terms(5).put("productId", product.id()).put("draft", true));
        TestSale sale = sale(product, 30);
        sale.hold(node.shopper(), 1);
        assertThat(read(product)).extracting(Product::stock, Product::available).containsExactly(100, 70);

        admin.post(sale.adminPath("/end")).expect(200);
        Eventually.holds(() -> assertThat(read(product))
                .extracting(Product::stock, Product::available)
                .containsExactly(100, 99));
    }

    @Test
    void badFieldsAndTakenSkusAreRefusedByName() {
        Product first = create("a", "Kettle");
        Product second = create("b", "Toaster");
        admin.post(PRODUCTS, fields("a ", "Again")).expect(ErrorCode.ALREADY_EXISTS);
        edit(second, "sku", first.sku()).expect(ErrorCode.ALREADY_EXISTS);
        admin.post(PRODUCTS, fields("c", "Gold").put("currency", "XAU")).expectBadField("currency");
        admin.post(PRODUCTS, fields("c", "Less").put("stock", -1)).expectBadField("stock");
        admin.post(PRODUCTS, fields("c\nd", "Broken")).expectBadField("sku");
        admin.get(PRODUCTS + "/p_1").expect(ErrorCode.NOT_FOUND);
        assertThat(search("", "").items()).containsExactly(second, first);
    }

    @Test
    void anEditShowsInItsSalesAndCannotTouchWhatTheyHaveFrozen() {
        Product product = create("a", "Kettle");
        TestSale sale = sale(product, 30);
        edit(product, "description", "Boils <b>fast</b> 水壶").expect(200);
        assertThat(sale.read().description()).isEqualTo("Boils <b>fast</b> 水壶");

        edit(product, "stock", 29).expect(ErrorCode.NOT_ENOUGH_STOCK);
        edit(product, "currency", "USD").expect(ErrorCode.WRONG_STATE);
        assertThat(edit(product, "stock", 30).as(Product.class).available()).isZero();
        assertThat(unitsFromOutside(product)).isEqualTo(30);

        admin.post(sale.adminPath("/end")).expect(200);
        Eventually.holds(() -> reprice(product, 900, "USD").expect(200));
    }

    private Answer reprice(Product product, long priceMinor, String currency) {
        return admin.send(
                "PATCH", PRODUCTS + "/" + product.id(), JsonObject.of("priceMinor", priceMinor, "currency", currency));
    }

    private Product inYen() {
        return admin.post(
                        PRODUCTS, fields("y", "Teapot").put("priceMinor", 5000).put("currency", "JPY"))
                .expect(201)
                .as(Product.class);
    }

    private JsonObject draftOf(Product product) {
        return node.terms(1)
                .put("productId", product.id())
                .put("priceMinor", 3000)
                .put("draft", true);
    }

    private static void assertPrice(Answer sale, long priceMinor, String currency) {
        assertThat(sale.as(Sale.class))
                .extracting(Sale::priceMinor, Sale::currency)
                .containsExactly(priceMinor, currency);
    }

    @Test
    void aProductsCurrencyChangesOnlyWithItsPrice() {
        Product product = inYen();

        edit(product, "currency", "USD").expectBadField("priceMinor");
        edit(product, "currency", "jpy").expect(200);
        assertThat(read(product)).isEqualTo(product);
        assertThat(reprice(product, 3400, "USD").expect(200).as(Product.class))
                .extracting(Product::priceMinor, Product::currency)
                .containsExactly(3400L, "USD");
    }

    @ParameterizedTest(name = "by import: {0}")
    @ValueSource(booleans = {false, true})
    void draftsAndCopiesKeepTheirCurrencyAndArePricedAnewBeforeTheySell(boolean byImport) {
        Product product = inYen();
        TestSale draft = node.sale(draftOf(product));
        String campaign = admin.post(
                        "/api/admin/campaigns", JsonObject.of("name", "Tea", "sales", JsonArray.of(draftOf(product))))
                .expect(201)
                .text("id");
        TestSale past = node.sale(draftOf(product).put("draft", false));
        admin.post(past.adminPath("/end")).expect(200);
        String file = "sku,name,price,currency,stock\n" + product.sku() + ",Teapot,34.00,USD,100";
        Eventually.holds(
                () -> (byImport ? admin.post(PRODUCTS + "/import", file) : reprice(product, 3400, "USD")).expect(200));

        Answer copy = admin.post(
                        past.adminPath("/copy"),
                        new SaleCopy(null, Instant.now().plusSeconds(3600)))
                .expect(201);
        assertPrice(copy, 3000, "JPY");
        assertPrice(
                admin.send("PATCH", draft.adminPath(""), "{\"stock\":2,\"currency\":null}")
                        .expect(200),
                3000,
                "JPY");
        assertThat(past.read().listPriceMinor()).isEqualTo(3000);
        admin.post("/api/admin/sales/" + copy.text("id") + "/schedule").expectBadField("priceMinor");
        admin.post("/api/admin/campaigns/" + campaign + "/schedule").expectBadField("priceMinor");
        admin.send("PATCH", draft.adminPath(""), "{\"draft\":false}").expectBadField("priceMinor");
        admin.send("PATCH", draft.adminPath(""), "{\"currency\":\"USD\"}").expectBadField("priceMinor");
        admin.post("/api/admin/sales", draftOf(product).put("draft", false).put("currency", "JPY"))
                .expectBadField("priceMinor");
        admin.post("/api/admin/sales", draftOf(product).put("currency", "YEN")).expectBadField("currency");

        admin.send("PATCH", draft.adminPath(""), JsonObject.of("priceMinor", 1999, "currency", "USD"))
                .expect(200);
        assertPrice(admin.post(draft.adminPath("/schedule")).expect(200), 1999, "USD");
    }

    @Test
    void aDraftThatChangesItsProductChangesItsCurrencyOnlyWithItsPrice() {
        Product yen = inYen();
        String euro = create("e", "Kettle").id();
        String path = node.sale(draftOf(yen)).adminPath("");

        assertPrice(admin.send("PATCH", path, JsonObject.of("productId", euro)).expect(200), 3000, "JPY");
        admin.send("PATCH", path, JsonObject.of("productId", yen.id())).expect(200);
        assertPrice(
                admin.send("PATCH", path, JsonObject.of("productId", euro, "priceMinor", 1900))
                        .expect(200),
                1900,
                "EUR");
    }

    @ParameterizedTest(name = "by import: {0}")
    @ValueSource(booleans = {false, true})
    void anOrderKeepsWhatItWasSoldAs(boolean byImport) {
        String first = "电水壶 \"Kettle\" \\ 🫖";
        Product product = create("a", first);
        TestSale past = sale(product, 5);
        TestSale running = sale(product, 5);
        Api shopper = node.shopper();
        Order inPast = past.hold(shopper, 1);
        Order before = running.hold(shopper, 1);
        admin.post(past.adminPath("/end")).expect(200);

        if (byImport) {
            String file = "sku,name,price,currency,stock\n" + product.sku() + ",Toaster,9,EUR,99";
            admin.post(PRODUCTS + "/import", file).expect(200);
        } else {
            edit(product, "name", "Toaster").expect(200);
        }
        long shownEverywhere = node.parts().clock().millis() + 1100;
        Eventually.get(node.parts().clock()::millis, now -> now > shownEverywhere);
        Api latecomer = node.shopper();
        Order after = running.hold(latecomer, 1);
        edit(product, "sku", tag + "b").expect(200);

        assertSoldAs(past, shopper, inPast, product.sku(), first);
        assertSoldAs(running, shopper, before, product.sku(), first);
        assertSoldAs(running, latecomer, after, product.sku(), "Toaster");
        assertThat(running.read()).extracting(Sale::sku, Sale::name).containsExactly(tag + "b", "Toaster");
    }

    private void assertSoldAs(TestSale sale, Api shopper, Order order, String sku, String name) {
        Till till = new Till(node);
        till.pay(order);
        assertThat(sale.result(shopper, order.orderId()).name()).isEqualTo(name);
        OrderSummary found = admin.get("/api/admin/orders?orderId=" + order.orderId())
                .page(OrderSummary.class)
                .items()
                .getFirst();
        assertThat(List.of(till.detail(order).order(), found))
                .extracting(OrderSummary::sku, OrderSummary::name)
                .containsOnly(tuple(sku, name));
        for (String file : List.of("/orders.csv", "/packing.csv")) {
            assertThat(till.csv(sale.adminPath(file)))
                    .filteredOn(row -> row.get("orderId").equals(order.orderId()))
                    .extracting(row -> row.get("sku"), row -> row.get("name"))
                    .containsExactly(tuple(sku, name));
        }
    }

    @Test
    void aNullInAnEditBringsNoDefaultBack() {
        TestSale draft = node.sale(draftOf(create("a", "Kettle")).put("maxQuantity", 4));

        Answer edited = admin.send(
                "PATCH",
                draft.adminPath(""),
                JsonObject.of("maxQuantity", null, "captcha", null, "draft", null, "paymentWindowSeconds", null));

        assertThat(edited.expect(200).as(Sale.class))
                .extracting(Sale::maxQuantity, Sale::captcha, Sale::state, Sale::paymentWindowSeconds)
                .containsExactly(4, CaptchaKind.NONE, SaleState.DRAFT, null);
    }

    @Test
    void editsRacedAgainstFreezingCreateNoUnits() {
        Product product = create("a", "Kettle");
        List<JsonObject> sales = IntStream.range(0, 10)
                .mapToObj(i -> node.terms(3).put("productId", product.id()))
                .toList();
        sales.stream()
                .flatMap(terms -> List.of(
                        admin.sendAsync("POST", "/api/admin/sales", terms),
                        admin.sendAsync("PATCH", PRODUCTS + "/" + product.id(), JsonObject.of("stock", 100)))
                        .stream())
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(read(product).stock()).isEqualTo(100);
        assertThat(unitsFromOutside(product)).isEqualTo(100);
    }

    @Test
    void anArchivedProductIsListedApartAndStartsNoSale() {
        Product product = create("a", "Kettle");
        edit(product, "archived", true).expect(200);
        assertThat(search("", "").items()).isEmpty();
        assertThat(search("", "&archived=true").items()).extracting(Product::id).containsExactly(product.id());
        admin.post("/api/admin/sales", node.terms(1).put("productId", product.id()))
                .expectBadField("productId");

        edit(product, "archived", false).expect(200);
        assertThat(sale(product, 1).read().name()).isEqualTo("Kettle");
    }

    @Test
    void searchTakesWordsAsTextInAnyCaseAndPages() {
        Product cotton = create("-shirt", "100% Cotton");
        Product kettle = create("-k", "100 电热水壶 d'or");
        assertThat(search("cotton SHIRT", "").items()).containsExactly(cotton);
        assertThat(search("100%", "").items()).containsExactly(cotton);
        assertThat(search("水壶 d'or", "").items()).containsExactly(kettle);
        assertThat(search("_", "").items()).isEmpty();
        assertThat(search("\\", "").items()).isEmpty();

        Page<Product> first = search("", "&limit=1");
        assertThat(first.items()).containsExactly(kettle);
        assertThat(search("", "&limit=1&cursor=" + first.next())).isEqualTo(new Page<>(List.of(cotton), null));
    }
}
