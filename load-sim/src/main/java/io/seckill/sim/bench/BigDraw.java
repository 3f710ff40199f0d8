package io.seckill.sim.bench;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.client.SalesApi;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.HarnessFailure;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A million entries, made through the buy call, are drawn for 10,000 units: from the close until every order has its rank. */
final class BigDraw implements Scenario {
    private static final int ENTRIES = 1_000_000;
    private static final int UNITS = 10_000;
    private static final int LIMIT_SECONDS = 300;

    @Override
    public String name() {
        return "draw";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        SalesApi sales = rig.admin().sales();
        // A few spare, since the calls in flight when wrk reaches the last may be cut off.
        NewRehearsal terms = new NewRehearsal(
                UNITS, ENTRIES + Wrk.CONNECTIONS, Pipeline.BATCHED, CaptchaKind.NONE, 86_400, 1, Allocation.DRAW);
        try (Requests requests = rig.rehearsals().requests(terms, Shopper::buy)) {
            rig.driveNode("entering", requests, Wrk.Order.ONCE, 6 * rig.options().seconds);
            String saleId = requests.saleIds().get(0);
            long startNanos = System.nanoTime();
            sales.act(saleId, SaleAction.END);
            Draw draw = sales.draw(saleId);
            while (!draw.drawn() && System.nanoTime() - startNanos < TimeUnit.SECONDS.toNanos(LIMIT_SECONDS)) {
                Thread.sleep(100);
                draw = sales.draw(saleId);
            }
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            DrawCheck.Report report = new DrawCheck().check(rig.admin().server().resolve("/api/sales/" + saleId));
            if (!report.faults().isEmpty() || requireNonNullElse(draw.entries(), 0) < ENTRIES) {
                throw new HarnessFailure(
                        "The draw had " + draw.entries() + " entries, and these faults: " + report.faults());
            }
            rig.note(
                    "verified",
                    draw.entries() + " entries and " + report.winners() + " winners, in "
                            + Figure.number((System.nanoTime() - startNanos) / 1e9 - seconds) + " s");
            return List.of(Figure.atMost(1, "seconds to draw", seconds, "limit", 30));
        }
    }
}
