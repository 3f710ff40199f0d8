package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The orders that one run of wrk put into MySQL, and the time from its first call to the last commit. */
record Commits(long orders, double seconds) {
    private static final int POLL_MILLIS = 50;
    /** Calls that were in flight when wrk stopped are stored too, though their answers were never counted. */
    private static final long QUIET_MILLIS = 500;

    private static final long STALL_LIMIT_MILLIS = TimeUnit.MINUTES.toMillis(1);

    double perSecond() {
        return orders / seconds;
    }

    /** Sends each request at most once, watching the ledger from outside until it has every accepted purchase. */
    static Commits measure(Rig rig, String label, Requests requests, int seconds) throws Exception {
        String sql = requests.saleIds().stream()
                .map(id -> Long.toString(Ids.SALE.parse(id)))
                .collect(Collectors.joining(",", "SELECT SUM(held) FROM sales WHERE id IN (", ")"));
        FutureTask<Wrk.Result> load = new FutureTask<>(() -> rig.driveNode(label, requests, Wrk.Order.ONCE, seconds));
        long stored = 0;
        long changedAtMillis = System.currentTimeMillis();
        try (Sql ledger = rig.connectToLedger()) {
            long before = ledger.number(sql);
            new Thread(load, "wrk").start();
            while (!load.isDone() || !isComplete(load.get(), stored, changedAtMillis)) {
                Thread.sleep(POLL_MILLIS);
                long now = ledger.number(sql) - before;
                if (now != stored) {
                    stored = now;
                    changedAtMillis = System.currentTimeMillis();
                }
            }
        }
        Commits commits = new Commits(stored, (changedAtMillis - load.get().startedAtMillis()) / 1e3);
        rig.note(
                "",
                Figure.number(commits.perSecond()) + " orders/s (" + Figure.number((double) stored) + " committed in "
                        + Figure.number(commits.seconds()) + " s)");
        return commits;
    }

    private static boolean isComplete(Wrk.Result load, long stored, long changedAtMillis) {
        long accepted = load.count("202");
        long quietMillis = System.currentTimeMillis() - changedAtMillis;
        if (accepted == 0 || (stored < accepted && quietMillis > STALL_LIMIT_MILLIS)) {
            throw new HarnessFailure("The node accepted " + accepted + " purchases, and MySQL has " + stored + ".");
        }
        return stored >= accepted && quietMillis > QUIET_MILLIS;
    }
}
