package io.seckill.sim.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.db.local.Ports;
import io.seckill.model.backup.Decision;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.model.backup.Reopening;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.HttpConnection;
import io.seckill.model.product.NewProduct;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.seckill.sim.harness.TokenSigner;
import io.seckill.standin.payment.StandIn;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A backup is taken while shoppers buy and pay. They go on, and then the machine is lost with all that was on it. The shop
 * that is restored on another must do nothing until it is reopened, and must then account for every payment.
 */
final class LostMachine {
    private static final int STOCK = 10_000;
    private static final int SHOPPERS_AT_ONCE = 4;
    private static final int ORDERS_PER_ACT = 25;
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(5);

    private final Random random;
    private final Outside outside;
    private final TokenSigner merchantsSite;
    private final Map<String, String> settings;
    private final int port = Ports.free();
    private final Queue<String> orders = new ConcurrentLinkedQueue<>();
    private final AtomicInteger shoppers = new AtomicInteger();
    private final List<String> notes = new ArrayList<>();
    private String saleId = "";

    private LostMachine(Vertx vertx, long seed) {
        random = new Random(seed);
        outside = new Outside(vertx);
        String key = UUID.randomUUID().toString();
        merchantsSite = new TokenSigner(vertx, key.getBytes(UTF_8));
        settings = new HashMap<>(outside.settings());
        settings.putAll(Map.of(
                "SECKILL_TRUSTED_PROXIES", Stage.OWN_ADDRESS,
                "SECKILL_WARM_UP_SECONDS", "0",
                "SECKILL_SSO_ISSUER", Stage.SSO_PARTY,
                "SECKILL_SSO_AUDIENCE", Stage.SSO_PARTY,
                "SECKILL_SSO_SHARED_KEY", key));
    }

    static Finding play(Fault fault, Path folder, long seed, Consumer<String> progress) throws Exception {
        progress.accept("Starting a shop on one machine");
        Vertx vertx = Vertx.vertx();
        try {
            Finding finding = new LostMachine(vertx, seed).play(fault, Files.createDirectories(folder));
            progress.accept("seed " + seed + ", " + fault.label() + ": selling again "
                    + finding.recovery().toMillis() + " ms after the reopening");
            finding.notes().forEach(note -> progress.accept(fault.label() + " FAILED: " + note));
            return finding;
        } finally {
            vertx.close().await();
        }
    }

    private Finding play(Fault fault, Path folder) throws Exception {
        Path backup = folder.resolve("shop.backup");
        try (Machine old = new Machine(folder.resolve("old"), port, settings)) {
            outside.connect(old.admin(), List.of(old.url()));
            openSale(old.admin());
            underCrowd(() -> {
                awaitOrders(ORDERS_PER_ACT);
                old.backUp(backup);
                awaitOrders(ORDERS_PER_ACT + random.nextInt(ORDERS_PER_ACT));
                old.lose();
                return true;
            });
        }
        Set<String> oldOrders = Set.copyOf(orders);
        orders.clear();
        Traces left = traces();
        Machine.restore(backup, folder.resolve("new"));
        try (Machine restored = new Machine(folder.resolve("new"), port, settings);
                Sql sql = restored.connectToLedger()) {
            standBy(restored.admin(), sql);
            check(traces().equals(left), "On standby the shop went from " + left + " to " + traces());
            long reopenedNanos = System.nanoTime();
            restored.admin().backups().reopen(new Reopening(true));
            Duration recovery = underCrowd(() -> {
                awaitOrders(1);
                Duration taken = Duration.ofNanos(System.nanoTime() - reopenedNanos);
                awaitOrders(ORDERS_PER_ACT);
                return taken;
            });
            restored.admin().sales().act(saleId, SaleAction.END);
            Round.await(
                    () -> sql.number("SELECT COUNT(*) FROM orders WHERE status = 'held'") == 0,
                    "The holds did not all end");
            return judge(fault, sql, oldOrders, recovery);
        }
    }

    private void openSale(AdminClient admin) {
        String productId = admin.products()
                .create(new NewProduct("lost-machine", "Kettle", "", Shopper.PRICE_MINOR, "EUR", STOCK))
                .id();
        Instant now = Instant.now();
        JsonObject terms = JsonObject.of("productId", productId, "priceMinor", Shopper.PRICE_MINOR, "stock", STOCK)
                .put("captcha", "none")
                .put("paymentWindowSeconds", Round.PAYMENT_WINDOW_SECONDS)
                .put("startsAt", now.minusSeconds(60).toString())
                .put("endsAt", now.plusSeconds(3600).toString());
        saleId = call("POST", "/api/admin/sales", admin.accessToken(), Stage.OWN_ADDRESS, terms)
                .orElseThrow(() -> new HarnessFailure("The sale could not be made"))
                .getString("id");
    }

    /** All that the shop could have done to the outside. */
    private record Traces(List<String> payable, int refunds, int mail) {}

    private Traces traces() {
        StandIn provider = outside.provider();
        return new Traces(
                provider.payable(),
                provider.books().stream().mapToInt(StandIn.Charge::refunds).sum(),
                outside.smtp().taken());
    }

    /** The holds in the backup are overdue by now. Staff have every payment with no order refunded. */
    private void standBy(AdminClient admin, Sql sql) throws InterruptedException {
        String unpaid = "SELECT COUNT(*) FROM orders WHERE status NOT IN ('held', 'paid')";
        long ended = sql.number(unpaid);
        shop(true);
        check(orders.isEmpty(), "On standby the shop sold " + orders);
        admin.backups().readLists();
        List<LaterTransaction> undecided =
                AdminClient.all(cursor -> admin.backups().transactions(State.UNDECIDED, cursor));
        check(!undecided.isEmpty(), "No payment since the backup was listed");
        undecided.forEach(payment -> admin.backups().decide(payment.id(), new Decision(Decision.Remedy.REFUND, null)));
        // Time in which it must do nothing.
        Thread.sleep(Duration.ofSeconds(Round.PAYMENT_WINDOW_SECONDS));
        check(sql.number(unpaid) == ended, "On standby holds have ended");
    }

    private <T> T underCrowd(Callable<T> events) throws Exception {
        AtomicBoolean over = new AtomicBoolean();
        List<Thread> crowd = new ArrayList<>();
        for (int i = 0; i < SHOPPERS_AT_ONCE; i++) {
            Random own = new Random(random.nextLong());
            crowd.add(Thread.startVirtualThread(() -> {
                while (!over.get()) {
                    shop(own.nextInt(4) > 0);
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(own.nextInt(200)));
                }
            }));
        }
        try {
            return events.call();
        } finally {
            over.set(true);
            for (Thread shopper : crowd) {
                shopper.join();
            }
        }
    }

    private void awaitOrders(int more) throws InterruptedException {
        int wanted = orders.size() + more;
        Round.await(() -> orders.size() >= wanted, "No purchases were accepted");
    }

    /** A new shopper buys and goes to the provider. They give up at any refusal. */
    private void shop(boolean pays) {
        int number = shoppers.incrementAndGet();
        String address = "2001:db8:" + Integer.toHexString(number) + "::1";
        String sale = "/api/sales/" + saleId;
        String proof = merchantsSite.sign(JsonObject.of("iss", Stage.SSO_PARTY, "aud", Stage.SSO_PARTY)
                .put("sub", "shopper-" + number)
                .put("exp", Instant.now().plusSeconds(240).getEpochSecond()));
        call("POST", "/api/sessions/sso", null, address, JsonObject.of("token", proof))
                .map(session -> session.getString("accessToken"))
                .ifPresent(token -> call("POST", sale + "/path", token, address, new JsonObject())
                        .flatMap(path -> call("POST", sale + "/buy/" + path.getString("path"), token, address, null))
                        .map(bought -> bought.getString("orderId"))
                        .filter(orders::add)
                        .map(id -> sale + "/orders/" + id)
                        .filter(order -> call("GET", order + "?wait=3", token, address, null)
                                .isPresent())
                        .flatMap(order ->
                                call("POST", order + "/payments", token, address, JsonObject.of("provider", "stripe")))
                        .filter(_ -> pays)
                        .ifPresent(way -> outside.provider().pay(way.getString("url"))));
    }

    /** Empty unless it succeeds. */
    private Optional<JsonObject> call(
            String method, String path, @Nullable String token, String address, @Nullable JsonObject body) {
        try (HttpConnection connection = new HttpConnection(port, ANSWER_WITHIN)) {
            connection.send(HttpConnection.request(method, path, token, address, body == null ? "" : body.encode()));
            HttpConnection.Answer answer = connection.receive();
            return answer.status() / 100 == 2 ? Optional.of(new JsonObject(answer.body())) : Optional.empty();
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    private Finding judge(Fault fault, Sql sql, Set<String> oldOrders, Duration recovery) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + Round.PATIENCE.toNanos();
        while (!chargesAstray(sql).isEmpty() && System.nanoTime() - deadlineNanos < 0) {
            Thread.sleep(500);
        }
        List<StandIn.Charge> astray = chargesAstray(sql);
        check(astray.isEmpty(), "These have neither one paid order nor one refund: " + astray);
        // Without its random end, which would hide most repeats.
        Set<String> used = oldOrders.stream().map(LostMachine::stem).collect(Collectors.toSet());
        List<String> reused =
                orders.stream().filter(id -> used.contains(stem(id))).toList();
        check(reused.isEmpty(), "The old shop had given ids like these: " + reused);
        long unaccounted = STOCK
                - sql.number("SELECT SUM(quantity) FROM orders WHERE status = 'paid'")
                - sql.number("SELECT available FROM products");
        check(unaccounted == 0, unaccounted + " units are neither paid for nor back in their product");
        return new Finding(
                fault,
                oldOrders.size() + orders.size(),
                outside.provider().books().size(),
                0,
                (int) Math.max(0, -unaccounted),
                (int) Math.max(0, unaccounted),
                reused.size(),
                astray.size(),
                0,
                recovery,
                notes);
    }

    private static String stem(String orderId) {
        return orderId.substring(0, orderId.length() - 3);
    }

    private List<StandIn.Charge> chargesAstray(Sql sql) {
        List<String> paying = sql.list(
                "SELECT p.reference FROM payments p JOIN orders o USING (sale_id, serial) WHERE p.state = 'kept' AND o.status = 'paid'",
                row -> row.getString(1));
        return outside.provider().books().stream()
                .filter(charge -> paying.contains(charge.chargeId())
                        ? charge.refunds() > 0
                        : charge.refunds() != 1 || charge.refunded() != charge.amount())
                .toList();
    }

    private void check(boolean holds, String otherwise) {
        if (!holds) {
            notes.add(otherwise);
        }
    }
}
