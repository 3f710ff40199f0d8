package io.seckill.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.product.Product;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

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
        Eventually.holds(() -> edit(product, "currency", "USD").expect(200));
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
