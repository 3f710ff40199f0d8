package io.seckill.server.stock;

import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.ledger.Unstored;
import io.seckill.server.platform.Sql;
import java.util.List;

/** A sale's gate at one instant, to be compared with a snapshot of the ledger taken after it. */
record GateReading(boolean usable, int epoch, long changeNumber, int lastEntry, long available, List<Entry> outbox) {

    static final GateReading NONE = new GateReading(false, 0, 0, 0, 0, List.of());

    /** The outbox's entries that the snapshot lacks and that the ledger will still take. */
    List<Entry> pending(Sql sql, GateRow gate) {
        return epoch == gate.epoch() ? Unstored.among(sql, outbox) : List.of();
    }

    /** Whether the ledger made no change between this reading and the snapshot, so that the two can be compared. */
    boolean inStepWith(GateRow gate) {
        return usable && epoch == gate.epoch() && changeNumber == gate.changeNumber();
    }

    /** The units that the gate offered beyond what the ledger says it should have; 0 in a sound gate. */
    long drift(Sql sql, SaleRow sale, List<Entry> pending) {
        if (sale.phase() != Phase.LIVE) {
            return 0;
        }
        long soldSince = sql.number(
                "SELECT SUM(quantity) FROM orders WHERE sale_id = ? AND serial >= ? AND status = 'held'",
                sale.id(),
                OrderId.of(sale.id(), epoch, lastEntry + 1, 0).serial());
        return available
                - (sale.available()
                        + soldSince
                        - pending.stream().mapToLong(Entry::units).sum());
    }
}
