package io.seckill.server.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import io.seckill.server.cli.Main;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.node.Node;
import io.seckill.server.node.Parts;
import io.seckill.server.platform.Namespace;
import io.seckill.server.platform.Settings;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a shop that release 0.1.0 left in mid-sale; the README beside its files says who has what. After a restart of
 * Redis the gates are rebuilt, and without one they and the queued messages are used as the release wrote them.
 */
@ParameterizedClass(name = "Redis restarted: {0}")
@ValueSource(booleans = {true, false})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedHomeTest {
    private record Delivery(HttpHeaders headers, String body) {}

    private static final List<Delivery> deliveries = new CopyOnWriteArrayList<>();

    private static HttpServer receiver;
    private static StoredHome home;
    private static JsonObject shop;
    private static Map<String, String> environment;
    private static Node node;
    private static Client anyone;

    @Parameter
    boolean redisRestarted;

    @BeforeParameterizedClassInvocation
    static void open(boolean redisRestarted) throws Exception {
        deliveries.clear();
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        receiver.createContext("/hook", call -> {
            deliveries.add(new Delivery(
                    HttpHeaders.of(call.getRequestHeaders(), (_, _) -> true),
                    new String(call.getRequestBody().readAllBytes(), UTF_8)));
            call.sendResponseHeaders(204, -1);
            call.close();
        });
        receiver.start();

        home = new StoredHome();
        shop = home.shop();
        home.restoreLedger("http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook");
        home.restoreRedis(redisRestarted);
        home.restoreQueues();
        Eventually.get(home::messagesWaiting, count -> count > 0);

        environment = home.environment();
        environment.put("SECKILL_PORT", "0");
        environment.put("SECKILL_WARM_UP_SECONDS", "0");
        environment.put("SECKILL_IDLE_SECONDS", "3600");
        environment.put("SECKILL_PUBLIC_URL", "https://shop.example");
        environment.put("SECKILL_WEBHOOK_ALLOW", "127.0.0.1");
        node = Node.start(Settings.from(environment));
        anyone = new Client(URI.create("http://127.0.0.1:" + node.port()), Map.of());
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void close() throws Exception {
        try (StoredHome _ = home;
                Node _ = node) {
            node = null;
            receiver.stop(0);
        }
    }

    /** First, since the other tests move the shop on. */
    @Test
    @Order(1)
    void itReadsAsTheReleaseLeftIt() throws Exception {
        assertThat(home.answers()).isNotEmpty().allSatisfy(old -> {
            String path = old.getString("get");
            assertKept(path, old.getValue("answer"), as(old.getString("as")).get(path));
        });

        byte[] picture = anyone.send("GET", shop.getString("pictureUrl"), null).body();
        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(picture)))
                .isEqualTo(shop.getString("pictureSha256"));
        assertThat(items(as("apiKey").get("/api/admin/limits?limit=1000")))
                .filteredOn(limit -> limit.getString("id").equals("post-api-sales-id-buy-path.shopper"))
                .extracting(limit -> limit.getJsonObject("rate").getInteger("burst"))
                .containsExactly(50);
    }

    @Test
    void sessionsRenewAndPasswordsSignIn() {
        assertThat(renew("/api/sessions/refresh", shopper("held"))
                        .get("/api/me")
                        .getString("phone"))
                .isEqualTo(shopper("held").getString("phone"));
        assertThat(renew("/api/admin/sessions/refresh", shop.getJsonObject("staff"))
                        .get("/api/admin/me")
                        .getString("role"))
                .isEqualTo("merchant");

        JsonObject shopper =
                JsonObject.of("phone", shopper("paid").getString("phone"), "password", shop.getString("password"));
        anyone.expect(200, "POST", "/api/sessions", shopper);
        JsonObject owner = JsonObject.of("username", "admin", "password", environment.get("SECKILL_ADMIN_PASSWORD"));
        anyone.expect(200, "POST", "/api/admin/sessions", owner);
    }

    @Test
    void itKeepsItsNamespaceAndTheRegionOfItsShoppers() {
        Map<String, String> unnamed = new HashMap<>(environment);
        unnamed.remove("SECKILL_NAMESPACE");
        Settings settled = Namespace.of(new Parts(node).database()).settle(Settings.from(unnamed));

        assertThat(settled.namespace()).isEqualTo("seckill");
        assertThat(anyone.get("/api/sign-in-options").getString("phoneRegion")).isEqualTo("US");
    }

    @Test
    void anOldOrderKeepsWhatItWasSoldAs() {
        String order = "/api/admin/orders/" + orderId("paid", "kettle");
        JsonObject before = as("staff").get(order).getJsonObject("order");
        String product = anyone.get("/api/sales/" + saleId("kettle")).getString("productId");

        as("staff").expect(200, "PATCH", "/api/admin/products/" + product, JsonObject.of("sku", "NEW", "name", "New"));

        assertThat(as("staff").get(order).getJsonObject("order")).isEqualTo(before);
    }

    @Test
    void aSessionThatWasEndedStaysEnded() {
        as("signedOut").expect(401, "GET", "/api/me", null);
        anyone.expect(401, "POST", "/api/sessions/refresh", refreshTokenOf(shopper("signedOut")));
    }

    @Test
    void queuedOrdersAreHeldOnceAndTheSaleGoesOn() {
        assertThat(awaitStatus("queued", "kettle", "held").getInteger("quantity"))
                .isEqualTo(2);
        assertThat(awaitStatus("unsent", "kettle", "held").getInteger("quantity"))
                .isEqualTo(1);
        Eventually.get(home::messagesWaiting, count -> count == 0);
        for (String winner : List.of("held", "queued", "unsent")) {
            assertThat(buy(200, winner, "kettle").getString("orderId")).isEqualTo(orderId(winner, "kettle"));
        }
        assertBooks("kettle", JsonObject.of("available", 4, "held", 5, "paid", 1));

        buy(202, "browsing", "kettle");

        assertBooks("kettle", JsonObject.of("available", 3, "held", 6, "paid", 1));
        assertThat(items(as("staff").get("/api/admin/orders?saleId=" + saleId("kettle"))))
                .hasSize(5);
    }

    @Test
    void theCampaignKeepsItsLimitAndItsCheckoutLinkPays() throws Exception {
        awaitStatus("queued", "large", "held");
        assertThat(buy(409, "held", "large").getString("code")).isEqualTo("limit_reached");

        String link = order("held", "small").getString("checkoutUrl");
        JsonObject quote =
                callAsCheckout("quotes", JsonObject.of("order", link.replaceFirst(".*\\?order=([^&]+).*", "$1")));
        JsonObject payment = JsonObject.of(
                "orderId", quote.getValue("orderId"), "amountMinor", quote.getValue("amountMinor"), "reference", "2");
        assertThat(callAsCheckout("payments", payment).getString("outcome")).isEqualTo("paid");

        assertBooks("small", JsonObject.of("available", 2, "held", 0, "paid", 1));
        assertBooks("large", JsonObject.of("available", 2, "held", 1, "paid", 0));
    }

    @Test
    void theWaitlistIsServedInItsOrder() {
        List<String> line = List.of("held", "paid", "browsing", "queued");
        Eventually.holds(() -> assertThat(line.stream().skip(1))
                .extracting(name -> order(name, "lamp").getInteger("position"))
                .containsExactly(1, 2, 3));

        for (int next = 1; next < line.size(); next++) {
            String holder = line.get(next - 1);
            as(holder).expect(200, "POST", orderPath(holder, "lamp") + "/cancel", null);
            awaitStatus(line.get(next), "lamp", "held");
        }

        assertBooks("lamp", JsonObject.of("available", 0, "held", 1, "paid", 0));
    }

    @Test
    void theDrawTakesEveryEntryAndVerifies() throws Exception {
        List<String> entrants = List.of("paid", "held", "browsing", "queued");
        String sale = "/api/sales/" + saleId("camera");
        String promised = anyone.get(sale + "/draw").getString("seedHash");

        as("staff").expect(200, "POST", "/api/admin/sales/" + saleId("camera") + "/end", null);

        Eventually.get(() -> anyone.get(sale + "/draw"), draw -> draw.getBoolean("drawn"));
        Eventually.holds(() -> assertThat(entrants)
                .extracting(name -> order(name, "camera"))
                .extracting(order -> order.getInteger("rank") + " " + order.getString("status"))
                .containsExactlyInAnyOrder("1 held", "2 held", "3 waitlisted", "4 waitlisted"));
        assertThat(command("verify-draw", anyone.server() + sale)).contains(promised, "The result is right");
        assertBooks("camera", JsonObject.of("available", 0, "held", 2, "paid", 0));
    }

    @Test
    void theWebhookHearsWhatItHadNotBeenToldUnderItsOldSecret() throws Exception {
        Eventually.holds(() -> assertThat(deliveries)
                .extracting(delivery -> new JsonObject(delivery.body()))
                .extracting(message -> message.getString("type") + " "
                        + message.getJsonObject("data").getString("orderId"))
                .contains(
                        "order.paid " + orderId("paid", "kettle"),
                        "order.held " + orderId("queued", "kettle"),
                        "order.held " + orderId("unsent", "kettle"))
                .doesNotContain("order.held " + orderId("held", "kettle")));

        for (Delivery delivery : deliveries) {
            new Webhook(shop.getString("webhookSecret")).verify(delivery.body(), delivery.headers());
        }
    }

    /** Today's answer may have more fields, but must have all the old ones, unchanged. */
    private static void assertKept(String where, Object old, Object now) {
        if (old instanceof JsonObject fields && now instanceof JsonObject present) {
            assertThat(present.fieldNames()).as(where).containsAll(fields.fieldNames());
            for (String field : fields.fieldNames()) {
                if (field.equals("expiresAt") && "held".equals(fields.getValue("status"))) {
                    // A hold gets back the time for which the shop was down.
                    assertThat(present.getInstant(field)).as(where).isAfterOrEqualTo(fields.getInstant(field));
                } else {
                    assertKept(where + " ." + field, fields.getValue(field), present.getValue(field));
                }
            }
        } else if (old instanceof JsonArray items && now instanceof JsonArray present) {
            assertThat(present).as(where).hasSameSizeAs(items);
            for (int i = 0; i < items.size(); i++) {
                assertKept(where + "[" + i + "]", items.getValue(i), present.getValue(i));
            }
        } else {
            assertThat(now).as(where).isEqualTo(old);
        }
    }

    private static void assertBooks(String sale, JsonObject units) {
        JsonObject expected =
                units.put("queued", 0).put("problems", JsonArray.of()).put("balanced", true);
        Eventually.holds(
                () -> assertKept(sale, expected, as("apiKey").get("/api/admin/sales/" + saleId(sale) + "/audit")));
    }

    private static Client as(String user) {
        return switch (user) {
            case "anyone" -> anyone;
            case "apiKey" -> anyone.bearing(shop.getString("apiKey"));
            case "staff" -> anyone.bearing(shop.getJsonObject("staff").getString("accessToken"));
            default -> anyone.bearing(shopper(user).getString("accessToken"));
        };
    }

    private static Client renew(String path, JsonObject user) {
        return anyone.bearing(
                anyone.expect(200, "POST", path, refreshTokenOf(user)).getString("accessToken"));
    }

    private static JsonObject refreshTokenOf(JsonObject user) {
        return JsonObject.of("refreshToken", user.getString("refreshToken"));
    }

    /** Through the hidden path that the release gave this shopper. */
    private static JsonObject buy(int status, String shopper, String sale) {
        String path = shopper(shopper).getJsonObject("paths").getString(sale);
        return as(shopper).expect(status, "POST", "/api/sales/" + saleId(sale) + "/buy/" + path, null);
    }

    private static JsonObject awaitStatus(String shopper, String sale, String status) {
        return Eventually.get(() -> order(shopper, sale), order -> status.equals(order.getString("status")));
    }

    private static JsonObject order(String shopper, String sale) {
        return as(shopper).get(orderPath(shopper, sale));
    }

    private static String orderPath(String shopper, String sale) {
        return "/api/sales/" + saleId(sale) + "/orders/" + orderId(shopper, sale);
    }

    private static String orderId(String shopper, String sale) {
        return shopper(shopper).getJsonObject("orders").getString(sale);
    }

    private static String saleId(String sale) {
        return shop.getJsonObject("sales").getString(sale);
    }

    private static JsonObject shopper(String name) {
        return shop.getJsonObject("shoppers").getJsonObject(name);
    }

    private static Stream<JsonObject> items(JsonObject page) {
        return page.getJsonArray("items").stream().map(JsonObject.class::cast);
    }

    private static JsonObject callAsCheckout(String call, JsonObject body) throws Exception {
        long now = Instant.now().getEpochSecond();
        String signature = new Webhook(shop.getString("checkoutSecret")).sign(call, now, body.encode());
        Map<String, String> headers =
                Map.of("webhook-id", call, "webhook-timestamp", Long.toString(now), "webhook-signature", signature);
        return new Client(anyone.server(), headers).expect(200, "POST", "/api/checkout/" + call, body);
    }

    private static String command(String... arguments) throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        java.command().addAll(List.of(arguments));
        Process process = java.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
