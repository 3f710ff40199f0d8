package io.seckill.server.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.seckill.db.Disk;
import io.seckill.db.backup.BackupFile;
import io.seckill.db.backup.Restore;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.backup.BackupStatus;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.model.backup.Reopening;
import io.seckill.model.backup.RestoreStatus;
import io.seckill.model.backup.StoredBackup;
import io.seckill.model.live.Health;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.StripeShop.Held;
import io.seckill.server.web.Caller;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One shop's story, a step to each test: it is backed up on its schedule, sells on, is lost, and is restored. */
@TestMethodOrder(MethodOrderer.MethodName.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestoredShopTest {
    private static final String RESTORE = "/api/admin/restore";

    private final Vertx vertx = Vertx.vertx();
    private final StripeStandIn stripe = StripeStandIn.start(vertx);
    private final List<String> hooks = new CopyOnWriteArrayList<>();
    private final List<String> usedIds = new ArrayList<>();
    private final List<AutoCloseable> toClose = new ArrayList<>();
    private final Map<String, String> strays = new HashMap<>();
    private Path folder;
    private Path file;
    private TestNode old;
    private TestNode node;
    private String saleId;
    private String shortSaleId;
    private Held paidLater;
    private Held begunLater;
    private Held abandoned;
    private Held lost;

    @BeforeAll
    void open(@TempDir Path backups) throws IOException {
        folder = backups;
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        receiver.createContext("/", call -> {
            hooks.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            call.sendResponseHeaders(204, -1);
            call.close();
        });
        receiver.start();
        toClose.add(() -> receiver.stop(0));
        Map<String, String> settings = new HashMap<>(stripe.environment());
        settings.putAll(Map.of(
                "SECKILL_NAMESPACE", "",
                "SECKILL_WEBHOOK_ALLOW", "127.0.0.1",
                "SECKILL_BACKUP_DIR", folder.toString(),
                "SECKILL_BACKUP_KEEP", "2"));
        old = TestNode.start(settings);
        node = old;
        stripe.faults().allow(1000);
        stripe.notices().sendTo(old.url() + "/api/payment-notices/stripe");
        old.admin()
                .send(
                        "PUT",
                        "/api/admin/payment-providers/stripe",
                        stripe.keys().put("callsPerSecond", 1000))
                .expect(200);
        old.admin()
                .post(
                        "/api/admin/webhooks",
                        JsonObject.of(
                                "url",
                                "http://127.0.0.1:" + receiver.getAddress().getPort()))
                .expect(201);
    }

    @AfterAll
    void close() throws Exception {
        for (AutoCloseable resource : toClose.reversed()) {
            resource.close();
        }
        vertx.close().await();
    }

    @Test
    void step1_theScheduleWarnsOfAnOldBackupAndKeepsTheNewest() throws IOException {
        StoredBackup first =
                awaitBackups(status -> !status.backups().isEmpty()).backups().getFirst();
        Shelf shelf = new Shelf(folder, old.parts().settings().namespace());
        Path lock = folder.resolve("." + shelf.label() + ".lock");
        Files.delete(lock);
        Files.createDirectory(lock);
        Path older = Files.move(
                folder.resolve(first.name()), shelf.placeFor(first.takenAt().minusSeconds(86_400)));
        Path oldest = Files.copy(older, shelf.placeFor(first.takenAt().minusSeconds(2 * 86_400)));
        Path byHand = Files.copy(older, folder.resolve("by-hand.backup"));
        Path killed = Files.createFile(folder.resolve("." + first.name() + ".1" + Disk.DRAFT));

        assertThat(awaitBackups(status -> status.failure() != null).old()).isTrue();
        awaitTroubles(kinds -> kinds.contains(Trouble.Kind.BACKUP_OLD));

        saleId = old.sale(old.terms(50).put("paymentWindowSeconds", 600)).id();
        shortSaleId = old.sale(5).id();
        paidLater = hold();
        String page = paidLater.start();
        begunLater = hold();
        abandoned = hold();
        abandoned.start();
        Files.delete(lock);
        old.admin().post("/api/admin/backups").expect(202);

        BackupStatus mended = awaitBackups(status -> status.failure() == null);
        assertThat(mended.old()).isFalse();
        file = folder.resolve(mended.backups().getFirst().name());
        assertThat(List.of(file, older, byHand)).allMatch(Files::exists);
        assertThat(List.of(oldest, killed)).noneMatch(Files::exists);
        assertThat(stripe.pay(page)).isTrue();
    }

    @Test
    void step2_onStandbyItSellsEndsAndSendsNothing() throws Exception {
        strays.put("attached", pay(begunLater));
        lost = hold();
        strays.put("refunded", pay(lost));
        strays.put("settled", pay(hold()));
        strays.put("returned", pay(hold()));
        stripe.refundFromDashboard(strays.get("returned"), 1000);
        stripe.foreignPayment(500, "eur");
        Eventually.get(() -> stripe.notices().underWay(), count -> count == 0);
        String oldNamespace = old.parts().settings().namespace();
        old.close();
        hooks.clear();
        List<String> payable = stripe.payable();

        EmptyDatabase ledger = restore();
        // As if the restore had taken an hour.
        ledger.run("UPDATE pulse SET at = at - 3600000");
        ledger.run("UPDATE hold_timers SET due_at = due_at - 3600000");
        ledger.run("UPDATE orders SET expires_at = expires_at - 3600000");
        ledger.run("UPDATE payment_attempts SET due_at = 0");
        ledger.run("UPDATE sales SET phase = 'closing' WHERE id = " + Ids.SALE.parse(shortSaleId));
        start(ledger);

        assertThat(node.parts().settings().namespace()).isNotEqualTo(oldNamespace);
        assertThat(status().standby()).isTrue();
        awaitTroubles(kinds -> kinds.contains(Trouble.Kind.SHOP_ON_STANDBY));
        Api shopper = node.shopper();
        sale().buy(shopper).expect(ErrorCode.SWITCHED_OFF);
        Api holder = abandoned.shopper().on(node);
        holder.post(abandoned.path("/payments"), JsonObject.of("provider", "stripe"))
                .expect(ErrorCode.SWITCHED_OFF);
        holder.post(abandoned.path("/cancel")).expect(ErrorCode.SWITCHED_OFF);
        node.anonymous()
                .post("/api/verification-codes", JsonObject.of("email", "a@example.com", "purpose", "sign_in"))
                .expect(ErrorCode.SWITCHED_OFF);
        node.admin().post(sale().adminPath("/end")).expect(ErrorCode.WRONG_STATE);
        node.admin().post("/api/admin/notice-settings/test", new JsonObject()).expect(ErrorCode.WRONG_STATE);
        lost.shopper().on(node).get(lost.path("")).expect(ErrorCode.UNAUTHENTICATED);

        node.admin().post(RESTORE + "/lists").expect(200);
        decide("refunded", JsonObject.of("action", "refund")).expect(200);
        awaitSeconds(3);
        assertThat(statusOf(paidLater)).isEqualTo(OrderStatus.PAID);
        assertThat(statusOf(abandoned)).isEqualTo(OrderStatus.HELD);
        assertThat(ledger.run("SELECT phase FROM sales WHERE id = " + Ids.SALE.parse(shortSaleId)))
                .containsExactly("closing");
        assertThat(stripe.payable()).isNotEmpty().isEqualTo(payable);
        assertThat(refundedCharges()).containsExactly(strays.get("returned"));
        assertThat(hooks).isEmpty();
    }

    @Test
    void step3_staffDecideEachPaymentThatHasNoOrder() {
        assertThat(transactions())
                .extracting(LaterTransaction::state)
                .containsExactlyInAnyOrder(
                        State.RECORDED,
                        State.UNDECIDED,
                        State.UNDECIDED,
                        State.REFUNDING,
                        State.REFUNDED,
                        State.REFUNDED);
        assertThat(status().undecided()).isEqualTo(2);
        assertThat(status().lists())
                .singleElement()
                .matches(list -> list.readUntil() != null && list.failure() == null);

        decide("attached", attachTo(paidLater)).expectBadField("orderId");
        decide("attached", JsonObject.of("action", "attach")).expectBadField("orderId");
        decide("returned", attachTo(begunLater)).expect(ErrorCode.WRONG_STATE);
        decide("attached", attachTo(begunLater)).expect(200);
        decide("attached", attachTo(begunLater)).expect(200);
        decide("attached", JsonObject.of("action", "refund")).expect(ErrorCode.WRONG_STATE);
        assertThat(statusOf(begunLater)).isEqualTo(OrderStatus.PAID);
        assertThat(status().undecided()).isEqualTo(1);
    }

    @Test
    void step4_anOwnerReopensItAndItGoesOn() {
        node.as(new Caller.Staff(2, 0, "clerk", Role.MERCHANT))
                .post(RESTORE + "/reopen", new Reopening(true))
                .expect(ErrorCode.FORBIDDEN);
        node.admin().post(RESTORE + "/reopen", new Reopening(false)).expectBadField("oldShopIsGone");
        reopenAndSell();

        Eventually.holds(() -> assertThat(refundedCharges())
                .containsExactlyInAnyOrder(strays.get("returned"), strays.get("refunded")));
        Eventually.get(() -> payment("refunded").state(), State.REFUNDED::equals);
        Eventually.holds(() -> assertThat(hooks).anyMatch(body -> body.contains("order.paid")));
        Eventually.holds(
                () -> assertThat(new TestSale(node, shortSaleId).read().state()).isEqualTo(SaleState.ENDED));
        Eventually.get(
                () -> abandoned
                        .shopper()
                        .on(node)
                        .get(abandoned.path(""))
                        .as(Order.class)
                        .expiresAt(),
                Instant.now()::isBefore);
        assertThat(payment("settled").state()).isEqualTo(State.UNDECIDED);
        awaitTroubles(List.of(Trouble.Kind.PAYMENTS_UNDECIDED)::equals);
        assertThat(decide("settled", JsonObject.of("action", "settle")).text("state"))
                .isEqualTo("settled");
        assertThat(sale().settledBooks().paid()).isEqualTo(2);
    }

    @Test
    @Slow
    void step5_theSameBackupRestoredAgainUsesNoIdAgain() throws Exception {
        start(restore());
        reopenAndSell();
    }

    private void reopenAndSell() {
        assertThat(node.admin()
                        .post(RESTORE + "/reopen", new Reopening(true))
                        .expect(200)
                        .as(RestoreStatus.class)
                        .standby())
                .isFalse();
        hold();
        // Without their random ends, which would hide most repeats.
        assertThat(usedIds)
                .map(id -> OrderId.parse(id).orElseThrow().entryStart())
                .doesNotHaveDuplicates();
    }

    private EmptyDatabase restore() throws SQLException {
        EmptyDatabase ledger = new EmptyDatabase();
        toClose.add(ledger);
        Restore.into(ledger.mysql(), BackupFile.check(file));
        return ledger;
    }

    private void start(EmptyDatabase ledger) {
        TestNode started = old.sibling(Map.of("SECKILL_MYSQL_URL", ledger.url(), "SECKILL_BACKUP_DIR", ""));
        toClose.add(() -> {
            started.deleteKeys();
            started.close();
            started.deleteQueues();
        });
        stripe.notices().sendTo(started.url() + "/api/payment-notices/stripe");
        node = started;
    }

    private TestSale sale() {
        return new TestSale(node, saleId);
    }

    private Held hold() {
        Api shopper = node.shopper();
        Held held = new Held(sale(), shopper, sale().hold(shopper, 1));
        usedIds.add(held.order().orderId());
        return held;
    }

    private String pay(Held held) {
        assertThat(stripe.pay(held.start())).isTrue();
        return stripe.books().getLast().chargeId();
    }

    private List<String> refundedCharges() {
        return stripe.books().stream()
                .filter(charge -> charge.refunds() > 0)
                .map(StandIn.Charge::chargeId)
                .toList();
    }

    private OrderStatus statusOf(Held held) {
        return held.shopper()
                .on(node)
                .get(held.path(""))
                .expect(200)
                .as(Order.class)
                .status();
    }

    private RestoreStatus status() {
        return node.admin().get(RESTORE).expect(200).as(RestoreStatus.class);
    }

    private List<LaterTransaction> transactions() {
        return node.admin()
                .get(RESTORE + "/transactions")
                .expect(200)
                .page(LaterTransaction.class)
                .items();
    }

    private LaterTransaction payment(String name) {
        return transactions().stream()
                .filter(line -> line.refundReference() == null
                        && line.paymentReference().equals(strays.get(name)))
                .findFirst()
                .orElseThrow();
    }

    private Answer decide(String name, JsonObject decision) {
        return node.admin().post(RESTORE + "/transactions/" + payment(name).id() + "/decision", decision);
    }

    private static JsonObject attachTo(Held held) {
        return JsonObject.of("action", "attach", "orderId", held.order().orderId());
    }

    private BackupStatus awaitBackups(Predicate<BackupStatus> wanted) {
        return Eventually.get(
                () -> node.admin().get("/api/admin/backups").expect(200).as(BackupStatus.class),
                status -> !status.running() && wanted.test(status));
    }

    private void awaitTroubles(Predicate<List<Trouble.Kind>> wanted) {
        Eventually.get(
                () -> node.anonymous()
                        .get("/health/ready")
                        .expect(200)
                        .as(Health.class)
                        .troubles(),
                wanted);
    }

    /** By the node's own probe, so that each of its jobs has had its turn. */
    private void awaitSeconds(int seconds) {
        Callable<Long> probes =
                () -> node.database().call(sql -> sql.number("SELECT revision FROM revisions WHERE topic = 'probe'"));
        long before = Eventually.get(probes, count -> count > 0);
        Eventually.get(probes, count -> count >= before + seconds);
    }
}
