package io.seckill.server.stock;

import io.seckill.model.Ids;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Sql;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares gates with the ledger, a few each second. It edits no counter: drift seen twice running means a rebuild. */
public final class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final int SALES_PER_ROUND = 10;

    private final Database database;
    private final Gates gates;
    private final GateKeeper keeper;
    private final StockViews views;
    private final Deque<SaleRow> turn = new ArrayDeque<>();

    /** What was odd about each sale when it was last seen. */
    private final Map<Long, String> suspicions = new HashMap<>();

    public Reconciler(Database database, Gates gates, GateKeeper keeper, StockViews views) {
        this.database = database;
        this.gates = gates;
        this.keeper = keeper;
        this.views = views;
    }

    public void round() {
        if (turn.isEmpty()) {
            views.current().stream()
                    .filter(sale -> sale.phase() == Phase.LIVE && sale.policy().gated())
                    .forEach(turn::add);
            suspicions.keySet().retainAll(turn.stream().map(SaleRow::id).collect(Collectors.toSet()));
        }
        for (int i = 0; i < SALES_PER_ROUND && !turn.isEmpty(); i++) {
            SaleRow sale = turn.remove();
            GateReading reading = gates.inspect(sale);
            String oddity = reading.usable() ? database.snapshot(sql -> oddity(sql, sale.id(), reading)) : "";
            if (oddity.isEmpty()) {
                suspicions.remove(sale.id());
            } else if (oddity.equals(suspicions.put(sale.id(), oddity))) {
                LOG.warn("Rebuilding the gate of {}: {}", Ids.SALE.format(sale.id()), oddity);
                keeper.rebuild(sale.gateId());
                suspicions.remove(sale.id());
            }
        }
    }

    private static String oddity(Sql sql, long saleId, GateReading reading) {
        SaleRow sale = SaleRow.find(sql, saleId).orElse(null);
        if (sale == null) {
            return "";
        }
        GateRow gate = GateRow.find(sql, sale.gateId()).orElseThrow();
        if (!reading.inStepWith(gate)) {
            // Innocent once, since the ledger may have moved on; not when the gate is found at the same point again.
            return "it is stuck at epoch " + reading.epoch() + ", change " + reading.changeNumber();
        }
        long drift = reading.drift(sql, sale, reading.pending(sql, gate));
        return drift == 0 ? "" : "its stock is off by " + drift;
    }
}
