package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sends every route that takes JSON each kind of fault, made from its schema in the OpenAPI document. */
class BadInputTest {
    private static TestNode node;
    private static Map<String, String> ids;
    private static String openSaleId;
    private static String rehearsalSaleId;
    private static Webhook checkout;

    private final SoftAssertions softly = new SoftAssertions();

    @BeforeAll
    static void start() throws EmptyWebhookSecretException {
        node = TestNode.start(Map.of(
                "SECKILL_SIGNUP",
                "open",
                "SECKILL_WEBHOOK_ALLOW",
                "127.0.0.1",
                "SECKILL_SSO_ISSUER",
                "https://id.example",
                "SECKILL_SSO_AUDIENCE",
                "shop",
                "SECKILL_SSO_SHARED_KEY",
                "k".repeat(40)));
        Api admin = node.admin();
        TestSale sale = node.sale(100);
        ids = new HashMap<>();
        ids.put("sales", node.sale(node.terms(1).put("draft", true)).id());
        ids.put(
                "campaigns",
                admin.post("/api/admin/campaigns", JsonObject.of("name", "Spring"))
                        .expect(201)
                        .text("id"));
        ids.put("products", node.product(1));
        ids.put("orders", sale.hold(node.shopper(), 1).orderId());
        ids.put("pages", "terms");
        ids.put("limits", "get-api-sales.address");
        ids.put("switches", "get-api-sales");
        JsonObject webhook =
                JsonObject.of("url", "http://127.0.0.1:" + node.url().getPort() + "/nowhere", "enabled", false);
        ids.put(
                "webhooks",
                admin.post("/api/admin/webhooks", webhook).expect(201).text("id"));
        openSaleId = sale.id();
        rehearsalSaleId = admin.post("/api/admin/rehearsals", JsonObject.of("stock", 1, "shoppers", 1))
                .expect(201)
                .text("saleId");
        admin.send("PUT", "/api/admin/checkout", JsonObject.of("url", "https://pay.example/"))
                .expect(200);
        checkout =
                new Webhook(admin.get("/api/admin/checkout/secret").expect(200).text("secret"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    static List<Operation> jsonRoutes() {
        return Operation.allOf(node).stream()
                .filter(operation -> operation.bodySchema() != null)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("jsonRoutes")
    void aFaultIsRefusedAndNamed(Operation operation) throws IOException, WebhookSigningException {
        JsonObject schema = operation.bodySchema();
        JsonObject sample = (JsonObject) sample(operation, schema);
        for (Object body : List.of(
                "{\"a\": ",
                "[]",
                "null",
                "{} {}",
                "{\"a\": 1, \"a\": 2}",
                "{\"a\":".repeat(200) + "1" + "}".repeat(200),
                "{\"a\": " + "9".repeat(2000) + "}",
                new byte[] {'{', '"', (byte) 0xff, '"', ':', '1', '}'},
                new byte[] {0, 0, 0, '{', 0x7f, 0x7f, 0x7f, 0x7f})) {
            expectNamed(operation, body, "body");
        }
        expectNamed(operation, sample.copy().put("surprise", 1), "surprise");
        JsonObject properties = schema.getJsonObject("properties");
        for (String field : properties.fieldNames()) {
            for (Object wrong : wrongValues(operation.resolve(properties.getJsonObject(field)))) {
                expectNamed(operation, sample.copy().put(field, wrong), field);
            }
        }
        try (RawConnection connection = new RawConnection(node)) {
            Answer tooLarge = connection.call(
                    operation.method() + " " + path(operation),
                    "Authorization: Bearer " + caller(operation).token(),
                    "Content-Length: 1000000000");
            assertThat(tooLarge.expect(413).text("field")).isEqualTo("body");
        }
        softly.assertAll();
    }

    private void expectNamed(Operation operation, Object body, String field) throws WebhookSigningException {
        Api caller = caller(operation);
        if (operation.path().startsWith("/api/checkout/")) {
            if (body instanceof byte[]) {
                // A signature is of text, so these never get as far as the JSON.
                caller.post(path(operation), body).expect(ErrorCode.BAD_SIGNATURE);
                return;
            }
            long nowSeconds = Instant.now().getEpochSecond();
            caller = caller.with("webhook-id", "1")
                    .with("webhook-timestamp", Long.toString(nowSeconds))
                    .with("webhook-signature", checkout.sign("1", nowSeconds, body.toString()));
        }
        Answer answer = caller.send(operation.method(), path(operation), body);
        softly.assertThat(answer.status() + " " + (answer.status() >= 400 ? answer.text("field") : ""))
                .as("%s gave %s", operation, answer)
                .isEqualTo("400 " + field);
    }

    /** A new one each time, so that no rate limit is met. */
    private static Api caller(Operation operation) {
        if (operation.path().endsWith("/rehearsal-sessions")) {
            return node.as(new Caller.Shopper(Ids.next(), 0, Ids.SALE.parse(rehearsalSaleId)));
        }
        return operation.path().startsWith("/api/admin/") ? node.admin() : node.shopper();
    }

    private static String path(Operation operation) {
        String saleId = operation.path().endsWith("/rehearsal-sessions") ? rehearsalSaleId : openSaleId;
        String[] segments = operation
                .path()
                .replace("/api/sales/{id}", "/api/sales/" + saleId)
                .split("/", -1);
        for (int i = 1; i < segments.length; i++) {
            if (segments[i].startsWith("{")) {
                segments[i] = ids.getOrDefault(segments[i - 1], "x");
            }
        }
        return String.join("/", segments);
    }

    private static List<Object> wrongValues(JsonObject schema) {
        return switch (schema.getString("type", "any")) {
            case "string" -> List.of(7, true, JsonArray.of("a"), "nul\0");
            case "integer" -> List.of("7", 1.5, 1e30, Long.MAX_VALUE, Long.MIN_VALUE);
            case "number" -> List.of("7", true);
            case "boolean" -> List.of("true", 1);
            case "any" -> List.of();
            default -> List.of("text", 7);
        };
    }

    /** A value that fits the schema, though not always the rules of the business. */
    private static Object sample(Operation operation, JsonObject reference) {
        JsonObject schema = operation.resolve(reference);
        if (schema.containsKey("enum")) {
            return schema.getJsonArray("enum").getValue(0);
        }
        return switch (schema.getString("type", "string")) {
            case "object" -> {
                JsonObject value = new JsonObject();
                for (Object field : schema.getJsonArray("required", JsonArray.of())) {
                    String name = (String) field;
                    value.put(
                            name,
                            sample(operation, schema.getJsonObject("properties").getJsonObject(name)));
                }
                yield value;
            }
            case "array" ->
                new JsonArray(Collections.nCopies(
                        schema.getInteger("minItems", 0), sample(operation, schema.getJsonObject("items"))));
            case "integer", "number" -> schema.getLong("minimum", 1L);
            case "boolean" -> true;
            default ->
                schema.containsKey("format")
                        ? Instant.now().toString()
                        : "a".repeat(Math.max(1, schema.getInteger("minLength", 1)));
        };
    }
}
