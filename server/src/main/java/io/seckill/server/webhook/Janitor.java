package io.seckill.server.webhook;

import io.seckill.server.platform.Database;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes what has been delivered long since, and what deleted endpoints left. No other event is dropped. Calls await. */
record Janitor(Database database) {
    private static final int DELIVERED_KEPT = 100_000;

    void sweep() {
        for (String table : List.of("webhook_backlog", "webhook_deliveries")) {
            // Read before the endpoints, so that a new endpoint is not taken for a deleted one.
            Set<Long> deleted = new HashSet<>(
                    database.call(sql -> sql.list("SELECT DISTINCT webhook_id FROM " + table, row -> row.getLong(1))));
            database.call(Endpoint::all).forEach(endpoint -> deleted.remove(endpoint.id()));
            deleted.forEach(id -> database.deleteAll(table + " WHERE webhook_id = ?", id));
        }
        database.call(Endpoint::all).forEach(this::trimLog);
    }

    private void trimLog(Endpoint endpoint) {
        String these = "webhook_deliveries WHERE webhook_id = ? AND state = 'delivered'";
        database.call(sql -> sql.first(
                        "SELECT id FROM " + these + " ORDER BY id DESC LIMIT 1 OFFSET " + DELIVERED_KEPT,
                        row -> row.getLong(1),
                        endpoint.id()))
                .ifPresent(newestDropped -> database.deleteAll(these + " AND id <= ?", endpoint.id(), newestDropped));
    }
}
