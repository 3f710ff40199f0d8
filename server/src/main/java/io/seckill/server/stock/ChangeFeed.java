package io.seckill.server.stock;

import io.seckill.server.platform.Database;
import io.seckill.server.platform.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Carries the ledger's changes from their table to the gate, in order. Any node may do so at any time. */
public final class ChangeFeed {
    private static final Script APPLY = Gates.script("changes.lua", "apply.lua");
    private static final int PAGE = 20;

    private final Database database;
    private final Gates gates;

    public ChangeFeed(Database database, Gates gates) {
        this.database = database;
        this.gates = gates;
    }

    /** Whether the gate now has every change committed before the call; if not, it must be rebuilt. */
    public boolean feed(long gateId) {
        while (true) {
            List<String> changes = new ArrayList<>();
            database.call(sql -> sql.list(
                    "SELECT number, content FROM gate_changes WHERE gate_id = ? ORDER BY number LIMIT " + PAGE,
                    row -> Collections.addAll(changes, row.getString(1), row.getString(2)),
                    gateId));
            long applied = (Long) gates.runNow(APPLY, gateId, changes).get(0);
            if (changes.isEmpty() || applied < 0) {
                return applied >= 0;
            }
            if (applied < Long.parseLong(changes.get(0))) {
                return false;
            }
            database.update("DELETE FROM gate_changes WHERE gate_id = ? AND number <= ?", gateId, applied);
            if (changes.size() < 2 * PAGE) {
                return true;
            }
        }
    }

    List<Long> gatesBehind() {
        return database.call(sql -> sql.list("SELECT DISTINCT gate_id FROM gate_changes", row -> row.getLong(1)));
    }
}
