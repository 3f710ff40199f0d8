package io.seckill.server.stock;

import io.seckill.server.ledger.Change;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Database;
import java.util.List;
import java.util.Map;

/** Carries the ledger's changes from their table to the gate, in order. Any node may do so at any time. */
public record ChangeFeed(Database database, Gates gates) implements Ledger.GateFeed {
    private static final int PAGE = 20;

    @Override
    public String encode(List<Change> changes) {
        return GateCodec.lines(changes);
    }

    /** A gate that is in step costs no statement. Its row is left to the sweep, which deletes many with one flush to disk. */
    @Override
    public void handOver(Ledger.News news) {
        long applied = gates.apply(news.gateId(), List.of(Map.entry(news.number(), news.content())));
        if (applied >= 0 && applied < news.number()) {
            feed(news.gateId());
        }
    }

    /** Whether the gate now has every change committed before the call; if not, it must be rebuilt. */
    public boolean feed(long gateId) {
        long applied = gates.apply(gateId, List.of());
        while (applied >= 0) {
            List<Map.Entry<Long, String>> lacking = database.list(
                    "SELECT number, content FROM gate_changes WHERE gate_id = ? AND number > ? ORDER BY number LIMIT "
                            + PAGE,
                    row -> Map.entry(row.getLong(1), row.getString(2)),
                    gateId,
                    applied);
            if (!lacking.isEmpty()) {
                applied = gates.apply(gateId, lacking);
                if (applied < lacking.getFirst().getKey()) {
                    return false;
                }
            }
            if (lacking.size() < PAGE) {
                database.update("DELETE FROM gate_changes WHERE gate_id = ? AND number <= ?", gateId, applied);
                return true;
            }
        }
        return false;
    }

    /** Some may have all their changes, whose rows have yet to be deleted. */
    List<Long> gatesBehind() {
        return database.ids("SELECT DISTINCT gate_id FROM gate_changes");
    }
}
