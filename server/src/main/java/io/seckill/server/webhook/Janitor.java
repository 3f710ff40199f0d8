package io.seckill.server.webhook;

import io.seckill.model.webhook.DeliveryState;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the delivery log and the backlog within their limits. Calls await. */
record Janitor(Database database, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);

    /** Of an endpoint's delivered messages, and again of its failed ones. */
    private static final int KEPT_IN_LOG = 100_000;

    private static final Duration KEPT_IN_BACKLOG = Duration.ofDays(7);

    void sweep() {
        for (String table : List.of("webhook_backlog", "webhook_deliveries")) {
            // Read before the endpoints, so that a new endpoint is not taken for a deleted one.
            Set<Long> deleted = new HashSet<>(
                    database.call(sql -> sql.list("SELECT DISTINCT webhook_id FROM " + table, row -> row.getLong(1))));
            database.call(Endpoint::all).forEach(endpoint -> deleted.remove(endpoint.id()));
            deleted.forEach(id -> database.deleteAll(table + " WHERE webhook_id = ?", id));
        }
        for (Endpoint endpoint : database.call(Endpoint::all)) {
            trimLog(endpoint, DeliveryState.DELIVERED);
            trimLog(endpoint, DeliveryState.FAILED);
            trimBacklog(endpoint);
        }
    }

    private void trimLog(Endpoint endpoint, DeliveryState state) {
        String these = "webhook_deliveries WHERE webhook_id = ? AND state = ?";
        database.call(sql -> sql.first(
                        "SELECT id FROM " + these + " ORDER BY id DESC LIMIT 1 OFFSET " + KEPT_IN_LOG,
                        row -> row.getLong(1),
                        endpoint.id(),
                        state))
                .ifPresent(newestDropped ->
                        database.deleteAll(these + " AND id <= ?", endpoint.id(), state, newestDropped));
    }

    private void trimBacklog(Endpoint endpoint) {
        long beforeMillis = clock.millis() - KEPT_IN_BACKLOG.toMillis();
        if (database.call(sql -> Backlog.oldest(sql, endpoint.id())).orElse(Long.MAX_VALUE) < beforeMillis) {
            database.deleteAll("webhook_backlog WHERE webhook_id = ? AND at < ?", endpoint.id(), beforeMillis);
            LOG.warn("Dropped the events that {} had not taken in {} days", endpoint, KEPT_IN_BACKLOG.toDays());
        }
    }
}
