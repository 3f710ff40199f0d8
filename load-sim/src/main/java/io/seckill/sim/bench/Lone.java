package io.seckill.sim.bench;

import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** One shopper at a time on an otherwise idle system: from sending the buy call to reading {@code held}. */
final class Lone implements Scenario {
    private static final int IDLE_MILLIS = 10;
    private static final int MAX_SHOPPERS_PER_SECOND = 1_000 / IDLE_MILLIS;
    private static final int TIMED_COMMITS = 200;
    private static final double LIMIT_IN_COMMITS = 30;
    private static final double LOWEST_LIMIT_MILLIS = 5;

    @Override
    public String name() {
        return "lone";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        p99Millis(rig, "warm-up", rig.options().warmUpSeconds);
        List<Double> runs = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            runs.add(p99Millis(rig, "node", rig.options().seconds));
        }
        double commit = commitMillis(rig);
        rig.note("commit", Figure.number(commit) + " ms, the median of " + TIMED_COMMITS + " inserts of one row");
        double limit = Math.max(LIMIT_IN_COMMITS * commit, LOWEST_LIMIT_MILLIS);
        String yardstick = limit > LOWEST_LIMIT_MILLIS ? "30 commits" : "5 ms";
        return List.of(Figure.atMost(1, "p99, ms", Figure.median(runs, Double::doubleValue), yardstick, limit));
    }

    private static double p99Millis(Rig rig, String label, int seconds) throws IOException, InterruptedException {
        int most = seconds * MAX_SHOPPERS_PER_SECOND;
        List<Shopper> shoppers = rig.rehearsals().shoppers(NewRehearsal.of(most, most));
        Histogram nanos = new Histogram(3);
        Map<String, Duration> before = rig.beginRun();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        try (HttpConnection connection = new HttpConnection(rig.node().port())) {
            for (int i = 0; i < most && System.nanoTime() - deadline < 0; i++) {
                Thread.sleep(IDLE_MILLIS);
                long start = System.nanoTime();
                buyUntilHeld(connection, shoppers.get(i));
                nanos.recordValue(System.nanoTime() - start);
            }
        }
        double p99 = nanos.getValueAtPercentile(99) / 1e6;
        rig.note(
                label,
                "median " + Figure.number(nanos.getValueAtPercentile(50) / 1e6) + " ms, p99 " + Figure.number(p99)
                        + " ms (" + nanos.getTotalCount() + " purchases)");
        rig.endRun(label, before, "");
        return p99;
    }

    private static void buyUntilHeld(HttpConnection connection, Shopper shopper) throws IOException {
        connection.send(shopper.buy());
        connection.send(shopper.awaitOrder(acceptedOrderId(connection.receive()), 10));
        HttpConnection.Answer result = connection.receive();
        if (!isHeld(result)) {
            throw new HarnessFailure("An order did not become held: " + result);
        }
    }

    static String acceptedOrderId(HttpConnection.Answer answer) {
        if (answer.status() != 202) {
            throw new HarnessFailure("A purchase was not accepted: " + answer);
        }
        return Json.read(answer.body(), Purchase.class).orderId();
    }

    static boolean isHeld(HttpConnection.Answer answer) {
        return answer.status() == 200 && Json.read(answer.body(), Order.class).status() == OrderStatus.HELD;
    }

    private static double commitMillis(Rig rig) {
        List<Long> nanos = new ArrayList<>();
        try (Sql ledger = rig.connectToLedger()) {
            ledger.update("CREATE TABLE bench_commits (id INT PRIMARY KEY)");
            for (int i = 0; i < TIMED_COMMITS; i++) {
                long start = System.nanoTime();
                ledger.update("INSERT INTO bench_commits VALUES (" + i + ")");
                nanos.add(System.nanoTime() - start);
            }
        }
        return Figure.median(nanos, each -> each / 1e6);
    }
}
