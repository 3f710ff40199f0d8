package io.seckill.sim.bench;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.client.SalesApi;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** A million entries are drawn for 10,000 units: from the close until every order has its rank. */
final class BigDraw implements Scenario {
    private static final int ENTRIES = 1_000_000;
    private static final int UNITS = 10_000;
    static final int ROWS_PER_STATEMENT = 10_000;
    private static final int LIMIT_SECONDS = 300;

    @Override
    public String name() {
        return "draw";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        SalesApi sales = rig.admin().sales();
        String saleId = rig.admin()
                .rehearsals()
                .create(new NewRehearsal(
                        UNITS, ENTRIES, Pipeline.BATCHED, CaptchaKind.NONE, 86_400, 1, Allocation.DRAW))
                .saleId();
        rig.rehearsals().alsoAudit(saleId);
        enter(rig, Ids.SALE.parse(saleId), ENTRIES);
        Map<String, Duration> before = rig.beginRun();
        long startNanos = System.nanoTime();
        sales.act(saleId, SaleAction.END);
        Draw draw = sales.draw(saleId);
        while (!draw.drawn() && System.nanoTime() - startNanos < TimeUnit.SECONDS.toNanos(LIMIT_SECONDS)) {
            Thread.sleep(100);
            draw = sales.draw(saleId);
        }
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        rig.endRun("draw", before, "");
        verify(rig, saleId, ENTRIES);
        return List.of(Figure.atMost(1, "seconds to draw", seconds, "limit", 7.5));
    }

    /** With the code of {@code verify-draw}. */
    static void verify(Rig rig, String saleId, int entries) throws IOException, InterruptedException {
        DrawCheck.Report report = new DrawCheck().check(rig.admin().server().resolve("/api/sales/" + saleId));
        int listed = requireNonNullElse(report.draw().entries(), 0);
        if (!report.faults().isEmpty() || listed != entries) {
            throw new HarnessFailure("The draw had " + listed + " entries, and these faults: " + report.faults());
        }
        rig.note("verified", listed + " entries and " + report.winners() + " winners");
    }

    /**
     * Stores the rows that the buy call would, in a fraction of its time. The serials are those of batches of 128. The
     * gate never saw them, so some seconds after a fair start's first turns the node rebuilds it, and logs that.
     */
    static void enter(Rig rig, long saleId, int entries) {
        long nowMillis = System.currentTimeMillis();
        try (Sql ledger = rig.connectToLedger()) {
            for (long from = 0; from < entries; from += ROWS_PER_STATEMENT) {
                StringJoiner rows = new StringJoiner(",");
                for (long n = from; n < from + ROWS_PER_STATEMENT; n++) {
                    long serial = (1L << 48) | ((n / 128 + 1) << 20) | ((n % 128) << 11);
                    serial |= ThreadLocalRandom.current().nextInt(1 << 11);
                    rows.add("(" + saleId + "," + serial + "," + (n + 1) + ",1,'entered',1," + nowMillis + ")");
                }
                ledger.update(
                        "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at) VALUES "
                                + rows);
            }
        }
    }
}
