package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.order.Order;
import io.seckill.model.sale.Campaign;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.PackageFixtures;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each test runs in both browsers, or in those of {@code -Dbrowsers=firefox}. Any error in a page's scripts fails it. */
@ParameterizedClass
@MethodSource("kinds")
abstract class InBrowser {
    static final String BUY_CALL = "/buy/";

    static Stage stage;

    @RegisterExtension
    static final BeforeAllCallback OPENING =
            context -> stage = PackageFixtures.of(context).get(Stage.class, Stage::new);

    @Parameter
    Browser.Kind kind;

    final String email = "shopper" + Ids.next() + "@example.com";
    final String phone = "138" + ThreadLocalRandom.current().nextInt(10_000_000, 100_000_000);

    TestNode node;
    Wire wire;
    Browser browser;
    Visitor shopper;

    static Stream<Browser.Kind> kinds() {
        return unlessNamed("chromium,firefox");
    }

    static Stream<Browser.Kind> unlessNamed(String usual) {
        return Stream.of(System.getProperty("browsers", usual).split(","))
                .map(name -> Json.constant(Browser.Kind.class, name));
    }

    @BeforeEach
    void takeTheStage() throws IOException, InterruptedException {
        node = stage.node;
        wire = stage.wire;
        wire.leadTo(node.url().getPort(), node.anonymous().address());
        browser = stage.browser(kind);
        browser.bidi.events.clear();
        shopper = new Visitor(browser, browser.window, wire.url());
    }

    @AfterEach
    void leaveWithoutFaults() {
        shopper.leaves();
        assertThat(browser.bidi.events)
                .filteredOn(entry -> entry.getString("level").equals("error"))
                .map(entry -> entry.getString("text"))
                .filteredOn(text -> !text.contains("/favicon.ico"))
                .isEmpty();
    }

    /** Leaves the browser as a new customer's sign-in would, without the time that its pages take. Gives their other device. */
    Api signIn() {
        return new Api(node, shopper.run("""
                (async () => {
                  const headers = { "Content-Type": "application/json" };
                  const session = await (await fetch("/api/sessions/sso", { method: "POST", headers, body: '{"token": "%s"}' })).json();
                  const { id } = await (await fetch("/api/me")).json();
                  localStorage.setItem("seckill.session", JSON.stringify({ id, lapsesAt: Date.now() + 900000 }));
                  return session.accessToken;
                })()""".formatted(stage.site.token())));
    }

    /** The id of a new product with a list price of 5000. */
    String product(String name, String currency) {
        JsonObject product = JsonObject.of("sku", "SKU-" + UUID.randomUUID(), "name", name, "description", name)
                .put("priceMinor", 5000)
                .put("currency", currency)
                .put("stock", 100);
        return node.admin().post("/api/admin/products", product).expect(201).text("id");
    }

    /** A PNG of one colour, 24 pixels a side. */
    static byte[] picture(int rgb) {
        BufferedImage image = new BufferedImage(24, 24, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 24, 24, IntStream.generate(() -> rgb).limit(24 * 24).toArray(), 0, 24);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    AdminClient merchant() {
        return AdminClient.withToken(node.url(), node.admin().token());
    }

    void fillAddress(String recipient, String country, String city) {
        shopper.type("Recipient", recipient).type("Phone", "+49 30 901820").type("Country", country);
        shopper.type("City", city).type("Street address", "Torstraße 1").press("Save");
    }

    /** The sales of one article in sizes 41 and 42, of which a shopper may have two units in all. */
    List<TestSale> sizes(JsonObject terms) {
        JsonArray sales = JsonArray.of(
                terms.copy().put("option", "41"),
                terms.copy().put("option", "42").put("productId", node.product(100)));
        return campaign(sales);
    }

    List<TestSale> campaign(JsonArray sales) {
        JsonObject campaign = JsonObject.of("name", "Shoes", "kind", "sizes", "campaignLimit", 2, "sales", sales);
        return node.admin().post("/api/admin/campaigns", campaign).expect(201).as(Campaign.class).sales().stream()
                .map(sale -> new TestSale(node, sale.id()))
                .toList();
    }

    /** Waits until there is one, and it has been stored. */
    static Order orderOf(Api shopper, TestSale sale) {
        Answer answer = Eventually.get(
                () -> shopper.get("/api/sales/" + sale.id() + "/my-order"), each -> each.status() == 200);
        return sale.result(shopper, answer.text("orderId"));
    }
}
