package io.seckill.server.staff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.SalesApi;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import io.seckill.model.staff.IdempotencyKey;
import io.seckill.model.staff.LogEntry;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RepeatsTest {
    private static final String SALES = "/api/admin/sales";
    private static final String REPLAYED = "Idempotent-Replayed";
    private static TestNode node;

    private static TestNode other;

    private final JsonObject terms = node.terms(5);
    private String key;
    private Api keyed;

    RepeatsTest() {
        takeNewKey();
    }

    @BeforeAll
    static void start() {
        node = TestNode.shared();
        other = node.sibling(Map.of());
    }

    @AfterAll
    static void stop() {
        other.close();
    }

    private void takeNewKey() {
        key = "key " + Ids.next();
        keyed = node.admin().with(IdempotencyKey.HEADER, key);
    }

    private String rowId() {
        return Secrets.sha256(Ids.API_KEY.format(1) + "\n" + key);
    }

    private long salesOfProduct() {
        return node.database()
                .ids("SELECT id FROM sales WHERE product_id = ?", Ids.PRODUCT.parse(terms.getString("productId")))
                .size();
    }

    private void changeAnsweredRow(String change) {
        Eventually.get(
                () -> node.database()
                        .update(
                                "UPDATE idempotency_keys SET " + change + " WHERE id = ? AND status IS NOT NULL",
                                rowId()),
                rows -> rows == 1);
    }

    /** Leaves the row as a node does that dies between a change and the storing of its answer. */
    private void cutOff() {
        changeAnsweredRow("status = NULL, answer = NULL, running_until = 1");
    }

    private Answer assertRepeatable(String method, String path, Object body, int status) {
        takeNewKey();
        Answer first = keyed.send(method, path, body).expect(status);
        Answer repeat = keyed.on(other).send(method, path, body).expect(status);
        assertThat(repeat.text()).isEqualTo(first.text());
        assertThat(first.header(REPLAYED)).isNull();
        assertThat(repeat.header(REPLAYED)).isEqualTo("true");
        return first;
    }

    @Test
    void aRepeatOnAnyNodeGetsTheFirstAnswerAndDoesNothing() {
        TestSale sale =
                new TestSale(node, assertRepeatable("POST", SALES, terms, 201).text("id"));
        String copy =
                assertRepeatable("POST", sale.adminPath("/copy"), "{}", 201).text("id");
        assertRepeatable("POST", sale.adminPath("/stock"), "{\"delta\":2}", 200);
        assertRepeatable("PATCH", SALES + "/" + copy, "{\"stock\":1}", 200);
        assertRepeatable("DELETE", SALES + "/" + copy, null, 204);

        assertThat(salesOfProduct()).isEqualTo(2);
        assertThat(sale.audit().stock()).isEqualTo(7);
        assertThat(node.admin()
                        .get("/api/admin/change-log?about=" + copy)
                        .page(LogEntry.class)
                        .items())
                .hasSize(3);
    }

    @Test
    void repeatsWaitForAFirstThatIsStillRunning() {
        List<CompletableFuture<Answer>> sent = node.database().transaction(sql -> {
            sql.number(
                    "SELECT id FROM products WHERE id = ? FOR UPDATE", Ids.PRODUCT.parse(terms.getString("productId")));
            List<CompletableFuture<Answer>> calls = Stream.of(node, other, node, other)
                    .map(to -> keyed.on(to).sendAsync("POST", SALES, terms))
                    .toList();
            // By the time that the first has renewed its claim, the others have long arrived.
            String renewed = "SELECT running_until - created_at > 15500 FROM idempotency_keys WHERE id = ?";
            Eventually.get(() -> node.database().ids(renewed, rowId()), List.of(1L)::equals);
            assertThat(calls).noneMatch(CompletableFuture::isDone);
            return calls;
        });

        assertThat(sent.stream().map(call -> call.join().expect(201).text()).distinct())
                .hasSize(1);
        assertThat(salesOfProduct()).isOne();
    }

    @Test
    void aKeyIsOneCallersAndForOneRequest() {
        String id = keyed.post(SALES, terms).expect(201).text("id");

        assertThat(List.of(
                        keyed.post(SALES, terms.copy().put("stock", 6)),
                        keyed.post(SALES + "/" + id + "/pause"),
                        keyed.post(SALES + "?x=1", terms)))
                .extracting(answer -> answer.expect(ErrorCode.ALREADY_EXISTS).text("field"))
                .containsOnly(IdempotencyKey.HEADER);
        Api colleague =
                node.as(new Caller.Staff(2, 0, "colleague", Role.MERCHANT)).with(IdempotencyKey.HEADER, key);
        assertThat(colleague.post(SALES, terms).expect(201).text("id")).isNotEqualTo(id);
        keyed.with(IdempotencyKey.HEADER, "k".repeat(256)).post(SALES, terms).expectBadField(IdempotencyKey.HEADER);
        assertThat(salesOfProduct()).isEqualTo(2);
    }

    @Test
    void aRefusalLeavesTheKeyFreeAndSoDoesADay() {
        keyed.post(SALES, terms.copy().put("stock", 0)).expectBadField("stock");
        String id = keyed.post(SALES, terms).expect(201).text("id");
        Claims claims = new Claims(node.database(), node.parts().clock());

        changeAnsweredRow("created_at = created_at - 23 * 3600000");
        claims.forgetOld();
        assertThat(keyed.post(SALES, terms).expect(201).text("id")).isEqualTo(id);
        changeAnsweredRow("created_at = created_at - 3600001");
        claims.forgetOld();
        assertThat(keyed.post(SALES, terms).expect(201).text("id")).isNotEqualTo(id);
    }

    private String assertResumed(String path, Object body) {
        takeNewKey();
        String id = keyed.post(path, body).text("id");
        cutOff();
        Answer resumed = keyed.on(other).post(path, body);
        assertThat(resumed.text("id")).isNotNull().isEqualTo(id);
        assertThat(resumed.header(REPLAYED)).isNull();
        return id;
    }

    @Test
    void aRequestThatWasCutOffIsFinishedButNotDoneTwice() {
        TestSale sale = new TestSale(node, assertResumed(SALES, terms));
        assertResumed(sale.adminPath("/copy"), "{}");
        assertResumed(sale.adminPath("/stock"), "{\"delta\":2}");
        assertResumed(sale.adminPath("/pause"), null);
        assertResumed("/api/admin/campaigns", JsonObject.of("name", "Spring", "sales", JsonArray.of(terms)));

        assertThat(salesOfProduct()).isEqualTo(3);
        assertThat(sale.audit().stock()).isEqualTo(7);
    }

    @Test
    void oneThatCannotSafelyRunAgainSaysSo() {
        JsonObject newKey = JsonObject.of("name", key, "role", "viewer");
        keyed.post("/api/admin/api-keys", newKey).expect(201);
        cutOff();

        assertThat(keyed.post("/api/admin/api-keys", newKey)
                        .expect(ErrorCode.WRONG_STATE)
                        .text("detail"))
                .contains("may have taken effect");
        assertThat(node.database().ids("SELECT id FROM api_keys WHERE name = ?", key))
                .hasSize(1);
    }

    @Test
    void aSecretIsAnsweredAgainButNotStoredReadable() {
        String secret = assertRepeatable(
                        "POST", "/api/admin/api-keys", JsonObject.of("name", "Wall", "role", "viewer"), 201)
                .text("secret");

        assertThat(node.database()
                        .list(
                                "SELECT answer FROM idempotency_keys WHERE id = ?",
                                row -> row.getBytes(1).toString(ISO_8859_1),
                                rowId()))
                .singleElement()
                .asString()
                .hasSizeGreaterThan(secret.length())
                .doesNotContain(secret, "viewer");
    }

    @Test
    void erasingAShopperLeavesNoStoredAnswerAboutThem() {
        Api shopper = node.shopper();
        node.database().update("INSERT INTO shoppers (id) VALUES (?)", shopper.shopperId());
        String cancel = Till.orderPath(node.sale(terms).hold(shopper, 1)) + "/cancel";
        assertRepeatable("POST", cancel, null, 200);

        node.admin()
                .post("/api/admin/shoppers/" + Ids.SHOPPER.format(shopper.shopperId()) + "/erase", "{}")
                .expect(204);

        assertThat(keyed.post(cancel).expect(ErrorCode.WRONG_STATE).text("detail"))
                .contains("no longer kept");
    }

    @Test
    void anAnswerOutlastsAChangeOfSecretAndOneTooLargeIsNotKept() {
        Claims claims = new Claims(node.database(), node.parts().clock());
        Seal old = Seal.of("old", "request");
        Seal next = Seal.of("next", "request");
        Claims.Request before = new Claims.Request(rowId(), List.of(old), true);
        claims.succeeded((Claims.Claim) claims.take(before), 201, Map.of());

        assertThat(((Claims.Answered) claims.take(new Claims.Request(rowId(), List.of(next, old), true))).body())
                .hasToString("{}");

        takeNewKey();
        Claims.Request large = new Claims.Request(rowId(), List.of(next), true);
        claims.succeeded((Claims.Claim) claims.take(large), 201, "x".repeat(2 << 20));
        assertThatThrownBy(() -> claims.take(large)).hasMessageContaining("succeeded");
    }

    @Test
    void theClientRepeatsUnderTheSameKeyOnlyWhatGotNoAnswer() throws IOException {
        TestSale sale = node.sale(terms);
        AtomicBoolean loseAnswer = new AtomicBoolean();
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        proxy.createContext("/", exchange -> forward(exchange, loseAnswer.getAndSet(false)));
        proxy.start();
        try {
            SalesApi api = AdminClient.withToken(
                            URI.create("http://127.0.0.1:" + proxy.getAddress().getPort()), "unused")
                    .sales();
            SaleCopy when = new SaleCopy(null, null);
            loseAnswer.set(true);
            assertThatThrownBy(() -> api.copy(sale.id(), when)).isInstanceOf(UncheckedIOException.class);
            Sale copy = api.copy(sale.id(), when);
            assertThat(salesOfProduct()).isEqualTo(2);
            assertThat(api.copy(sale.id(), when).id()).isNotEqualTo(copy.id());

            loseAnswer.set(true);
            assertThatThrownBy(() -> api.act(sale.id(), SaleAction.PAUSE)).isInstanceOf(UncheckedIOException.class);
            node.admin().post(sale.adminPath("/resume")).expect(200);
            api.act(sale.id(), SaleAction.PAUSE);
            assertThat(api.get(sale.id()).state()).isEqualTo(SaleState.PAUSED);
        } finally {
            proxy.stop(0);
        }
    }

    private static void forward(HttpExchange exchange, boolean loseAnswer) throws IOException {
        try (exchange) {
            Answer answer = node.admin()
                    .with(IdempotencyKey.HEADER, exchange.getRequestHeaders().getFirst(IdempotencyKey.HEADER))
                    .send(
                            exchange.getRequestMethod(),
                            exchange.getRequestURI().toString(),
                            exchange.getRequestBody().readAllBytes());
            if (!loseAnswer) {
                exchange.sendResponseHeaders(answer.status(), answer.body().length);
                exchange.getResponseBody().write(answer.body());
            }
        }
    }
}
