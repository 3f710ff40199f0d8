package io.seckill.server.ledger;

import io.seckill.model.order.GateLoss;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.List;

/** The trace of purchases that ended as {@code gate_lost}, which have no rows of their own. */
public final class GateLosses {
    private static final int MOST_SHOWN = 100;

    private GateLosses() {}

    /** For a gate about to be rebuilt, which Redis has up to that entry of that epoch, or at 0 if it has none. */
    public static void noteIfBehind(Sql sql, long gateId, int epoch, int entry, long nowMillis) {
        long firstUnknown =
                OrderId.of(0, epoch, entry, 0).serial() + OrderId.of(0, 0, 1, 0).serial();
        sql.update(
                "INSERT IGNORE INTO gate_losses SELECT s.id, g.epoch, 0, 0, ? FROM sales s JOIN gates g ON g.id = s.gate_id"
                        + " WHERE g.id = ? AND g.loaded AND s.phase IN ('live', 'closing') AND COALESCE(s.lobby_opens_at, s.starts_at) <= ?"
                        + " AND (? OR EXISTS (SELECT 1 FROM orders o WHERE o.sale_id = s.id AND o.serial >= ?))",
                nowMillis,
                gateId,
                nowMillis,
                epoch == 0,
                firstUnknown);
    }

    /** For an entry that reached the ledger after its gate had been rebuilt without it. */
    static void noteDropped(Books books, Entry entry) {
        if (!entry.reservations().isEmpty()) {
            books.sql()
                    .update(
                            "INSERT IGNORE INTO gate_losses VALUES (?, ?, ?, ?, ?)",
                            entry.saleId(),
                            entry.epoch(),
                            entry.number(),
                            entry.reservations().size(),
                            books.nowMillis());
        }
    }

    /** Newest first. */
    public static List<GateLoss> of(Sql sql, long saleId) {
        return sql.list(
                "SELECT MIN(at), SUM(purchases) FROM gate_losses WHERE sale_id = ? GROUP BY epoch ORDER BY epoch DESC LIMIT ?",
                row -> new GateLoss(Instant.ofEpochMilli(row.getLong(1)), row.getInt(2)),
                saleId,
                MOST_SHOWN);
    }
}
