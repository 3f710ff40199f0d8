package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.model.client.SalesApi;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.product.NewProduct;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.HarnessFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** A real fair start with the default terms. Its lobby is open, and it starts when the benchmark has filled that. */
final class Lobby {
    /** In the largest lobby, which has a million. */
    static final int ENTRIES_PER_UNIT = 100;

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final int POLL_MILLIS = 20;

    private final Rig rig;
    private final SalesApi sales;
    private final String saleId;

    Lobby(Rig rig, int units) {
        this.rig = rig;
        sales = rig.admin().sales();
        String productId = rig.admin()
                .products()
                .create(new NewProduct("BENCH-" + Ids.next(), "Sneakers", "", 5000, "EUR", units))
                .id();
        Instant start = Instant.now().plus(Duration.ofMinutes(10));
        saleId = sales.create(NewSale.of(productId, RealShop.PRICE_MINOR, units, start, start.plus(Duration.ofHours(1)))
                        .asFairStart(null, null))
                .id();
        sales.act(saleId, SaleAction.PRELOAD);
        rig.rehearsals().alsoAudit(saleId);
    }

    /** A million, or as many as {@code --ledger-orders} allows for a quick look. */
    static int mostEntries(Rig rig) {
        return Math.clamp(rig.options().ledgerOrders / BigDraw.ROWS_PER_STATEMENT, 1, 100) * BigDraw.ROWS_PER_STATEMENT;
    }

    String saleId() {
        return saleId;
    }

    long number() {
        return Ids.SALE.parse(saleId);
    }

    Instant startIn(Duration time) {
        return sales.moveStart(saleId, Instant.now().plus(time)).startsAt();
    }

    SizeLine line() {
        return sales.line(saleId).of(saleId);
    }

    /** Waits for every rank, and checks them as {@code verify-draw} does. */
    void verify(int entries) throws Exception {
        await(() -> sales.draw(saleId).drawn(), "The lobby was not drawn");
        BigDraw.verify(rig, saleId, entries);
    }

    static void await(Callable<Boolean> condition, String otherwise) throws Exception {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            if (Instant.now().isAfter(limit)) {
                throw new HarnessFailure(otherwise + " within " + PATIENCE.toMinutes() + " minutes.");
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}
