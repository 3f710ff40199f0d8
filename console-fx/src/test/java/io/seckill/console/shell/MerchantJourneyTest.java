package io.seckill.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.model.client.AdminClient;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.product.Product;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.sale.Sale;
import io.seckill.server.catalog.Photos;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A clothing drop, from the merchant's own files to the last parcel, all by clicking. With
 * {@code -Dseckill.screenshots=FOLDER} it saves every screen in both languages.
 */
class MerchantJourneyTest {
    private static final List<String> SIZES = List.of("XS", "S", "M", "L", "XL");
    private static final List<String> ARTICLES = Stream.of("Linen", "Wool", "Denim", "Cotton")
            .flatMap(cloth ->
                    Stream.of("shirt", "jacket", "dress", "vest", "coat").map(cut -> cloth + " " + cut))
            .toList();
    private static final int UNNAMED = ARTICLES.indexOf("Cotton dress");
    private static final int ORDERS = 200;
    private static final int WITH_TRACKING = 150;

    @TempDir
    Path home;

    private final List<String> faults = new ArrayList<>();

    @Slow
    @Test
    void takesADropFromAShopifyExportToTheLastParcel() throws Exception {
        try (TestNode node = TestNode.start(Map.of());
                User user = User.beside(node, home).onLaptop()) {
            AdminClient admin = AdminClient.withToken(node.url(), node.admin().token());
            look(user.reads("steps-done", "0 of 6"), "home-new");

            importGoods(user);
            addPhotos(user);
            assertThat(admin.products().articles(null, false, null).items())
                    .hasSize(ARTICLES.size())
                    .allSatisfy(article -> {
                        assertThat(article.variants()).extracting(Product::size).isEqualTo(SIZES);
                        assertThat(article.pictureUrls()).hasSize(1);
                    });

            schedule(user);
            List<Sale> sales = AdminClient.all(admin.sales()::list);
            assertThat(sales).hasSize(100).allMatch(sale -> sale.priceMinor() * 4 == sale.listPriceMinor() * 3);
            List<String> orderIds = sell(node, admin, sales);
            steer(user);
            ship(user, orderIds);
            assertThat(admin.orders()
                            .search(new OrderFilter(null, null, null, true), null)
                            .items())
                    .isEmpty();
            assertThat(admin.orders()
                            .search(new OrderFilter(null, null, "PARCEL-149"), null)
                            .items())
                    .extracting(OrderSummary::orderId)
                    .containsExactly(orderIds.get(149));

            if (System.getProperty("seckill.screenshots") != null) {
                visitEveryScreen(user, "en");
            }
            visitEveryScreen(user.click("language").sees("首页"), "zh");
            assertThat(faults).isEmpty();
        }
    }

    private void importGoods(User user) throws IOException {
        StringBuilder export = new StringBuilder(
                "Handle,Title,Body (HTML),Vendor,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price\n");
        for (int i = 0; i < ARTICLES.size(); i++) {
            for (String size : SIZES) {
                String heading = size.equals("XS") ? ARTICLES.get(i) + ",<p>Washed and soft.</p>,Loom,Size" : ",,,";
                export.append(
                        "%s,%s,%s,A%d-%s,6,%d.00\n".formatted(handle(i), heading, size, 100 + i, size, 40 + 4 * i));
            }
        }
        user.desktop().willChoose(Files.writeString(home.resolve("products_export.csv"), export));
        user.click("step-goods")
                .click("import")
                .type("currency", "EUR")
                .sees("€40.00")
                .reads("import-summary", "100 new");
        look(user.click("match-columns").finds("column-sku"), "import");
        user.click("submit").holdsRows("products", ARTICLES.size());
    }

    /** One has kept the name that its camera gave it. */
    private void addPhotos(User user) throws IOException {
        Path folder = Files.createDirectory(home.resolve("photos"));
        for (int i = 0; i < ARTICLES.size(); i++) {
            Files.write(
                    folder.resolve(i == UNNAMED ? "DSC_0100.JPG" : handle(i) + "-1.jpg"),
                    Photos.sideways("jpeg", 160, 120, Color.getHSBColor(i / 20f, 0.4f, 0.7f)));
        }
        user.desktop().willChoose(folder);
        user.click("add-photos")
                .reads("photo-summary", "19 of 20")
                .choose("product-of-DSC_0100.JPG", ARTICLES.get(UNNAMED));
        look(user.reads("photo-summary", "20 of 20"), "photos");
        user.click("submit").findsNo("submit");
        look(user.clickText(ARTICLES.getLast()).click("edit").reads("stock-M", "6"), "article")
                .click("cancel");
    }

    private void schedule(User user) {
        user.click("go-home")
                .reads("steps-done", "2 of 6")
                .click("step-sale")
                .click("new-sale")
                .click("add-product");
        user.clickText(ARTICLES.getLast()).press(KeyCode.SHORTCUT, KeyCode.A).click("submit");
        user.type("percent-off", "25").click("start-now").click("requiresAddress");
        look(user, "new-sale").click("submit").findsNo("submit");
    }

    private static List<String> sell(TestNode node, AdminClient admin, List<Sale> sales) {
        List<String> orderIds = new ArrayList<>();
        List<Api> shoppers = Stream.generate(node::shopper).limit(ORDERS).toList();
        for (int i = 0; i < ORDERS; i++) {
            TestSale sale = new TestSale(node, sales.get(i % sales.size()).id());
            Api shopper = shoppers.get(i);
            orderIds.add(Eventually.get(() -> sale.buy(shopper), answer -> answer.status() < 300)
                    .text("orderId"));
        }
        for (int i = 0; i < ORDERS; i++) {
            Sale sale = sales.get(i % sales.size());
            TestSale bought = new TestSale(node, sale.id());
            String orderId = bought.result(shoppers.get(i), orderIds.get(i)).orderId();
            PostalAddress address = new PostalAddress(
                    "Shopper " + i, "+4915112345678", "DE", null, "Berlin", "Ringweg " + i, null, "10115");
            shoppers.get(i)
                    .send("PUT", bought.orderPath(orderId) + "/delivery-details", new DeliveryDetails(address, null))
                    .expect(200);
            admin.orders().pay(orderId, new NewPayment("bank-" + i, sale.priceMinor(), 0, 0, null));
        }
        return orderIds;
    }

    private void steer(User user) {
        look(user.click("go-home").holdsRows("live-now", ARTICLES.size()).sees("Orders to ship: 200"), "home");
        // The middle of the table, since its last row may be half hidden.
        user.sees("20 of 30 left")
                .click("live-now")
                .click("open-live-now")
                .reads("state", "Open")
                .reads("paid", "10")
                .reads("available", "20");
        user.click("pause")
                .sees("Nobody can buy until you resume")
                .press(KeyCode.ENTER)
                .reads("state", "Paused");
        user.click("go-home").click("paused").click("resume").click("submit").reads("state", "Open");
    }

    /** Most by the carrier's file, and the rest at once. */
    private void ship(User user, List<String> orderIds) throws IOException {
        String parcels = IntStream.range(0, WITH_TRACKING)
                .mapToObj(i -> "PARCEL-" + i + ";" + orderIds.get(i))
                .collect(Collectors.joining("\r\n", "Tracking no;Reference\r\n", ""));
        user.desktop().willChoose(Files.writeString(home.resolve("parcels.csv"), parcels));
        user.click("go-home").click("to-ship").click("import-tracking").reads("import-summary", "150 to ship");
        look(user, "tracking").click("submit").holdsRows("orders", ORDERS - WITH_TRACKING);
        look(user.clickText("Shopper 1").reads("order-status", "Paid"), "order");
        user.click("tick-page")
                .click("ship-ticked")
                .sees("Mark 50 orders")
                .click("submit")
                .findsNo("submit");
        user.click("go-home").sees("Nothing needs you");
    }

    private void visitEveryScreen(User user, String language) {
        for (String screen : user.idsOf("nav")) {
            String name = language + screen.substring("go".length());
            look(user.click(screen), name);
            user.idsOf("tabs").stream().skip(1).forEach(tab -> look(user.click(tab), name + "-" + tab));
        }
    }

    private User look(User user, String name) {
        user.screenshot(name);
        user.unnamedControls().forEach(id -> faults.add(name + ": unnamed: " + id));
        user.layoutFaults().forEach(fault -> faults.add(name + ": " + fault));
        return user;
    }

    private static String handle(int article) {
        return ARTICLES.get(article).toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    @Test
    @Slow
    void comparesThePipelines() throws Exception {
        try (User user = User.beside(TestNode.shared(), home).onLaptop()) {
            user.click("go-simulations")
                    .click("new-simulation")
                    .type("repeats", "2")
                    .type("shoppers", "100")
                    .type("stock", "20");
            user.click("warm-up").click("force").click("submit");
            user.reads("verdict", "Audit passed").sees("Database").sees("Batched");
            look(user.sees("Ceiling, estimated from CPU"), "comparison");
            assertThat(user.text("simulation-notes"))
                    .contains("Medians of 2 runs", "MySQL, Redis and RabbitMQ together");

            user.click("reports").click("open-report");
            Eventually.holds(() -> assertThat(user.desktop().browsed())
                    .singleElement()
                    .satisfies(page -> assertThat(Path.of(page)).isNotEmptyFile()));
            assertThat(faults).isEmpty();
        }
    }
}
