package io.seckill.server.webhook;

import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.server.outbox.Deliveries;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The deliveries: which are due, how each attempt went, and when to try again. */
final class DeliveryLog {
    /** The pauses between attempts, which add up to a little over three days. */
    static final Deliveries DELIVERIES =
            Deliveries.of("webhook_deliveries", "5s 30s 2m 10m 30m 1h 2h 5h 10h 14h 20h 24h");

    /** After this, a delivery whose sender died is due again. */
    private static final Duration LEASE = Duration.ofSeconds(70);

    private static final String IN_STATE =
            " FROM webhook_deliveries FORCE INDEX (webhook_deliveries_state) WHERE webhook_id = ? AND state = ?";

    private DeliveryLog() {}

    /** Takes up to {@code most} deliveries for this node to send: those that are due, then new ones. Needs a transaction. */
    static List<DeliveryRow> claim(Sql sql, long webhookId, int most, long nowMillis) {
        long leasedUntilMillis = nowMillis + LEASE.toMillis();
        List<DeliveryRow> claimed = sql.list(
                "SELECT * FROM webhook_deliveries FORCE INDEX (webhook_deliveries_due) WHERE webhook_id = ? AND due_at <= ?"
                        + " ORDER BY due_at, id LIMIT ? FOR UPDATE SKIP LOCKED",
                DeliveryRow::read,
                webhookId,
                nowMillis,
                most);
        DELIVERIES.setDue(sql, claimed, leasedUntilMillis);
        if (claimed.size() < most) {
            claimed.addAll(Backlog.release(sql, webhookId, most - claimed.size(), leasedUntilMillis));
        }
        return claimed;
    }

    /** 404 if there is none, or its endpoint has been deleted. */
    static DeliveryRow load(Sql sql, long id) {
        return sql.first(
                        "SELECT d.* FROM webhook_deliveries d JOIN webhooks w ON w.id = d.webhook_id WHERE d.id = ?",
                        DeliveryRow::read,
                        id)
                .orElseThrow(() -> Refusal.notFound("delivery"));
    }

    /** Newest first. */
    static List<WebhookDelivery> list(Sql sql, long webhookId, Optional<DeliveryState> state, long beforeId, int most) {
        return state.map(List::of).orElse(List.of(DeliveryState.values())).stream()
                .flatMap(each -> sql
                        .list(
                                "SELECT *" + IN_STATE + " AND id < ? ORDER BY id DESC LIMIT ?",
                                DeliveryRow::read,
                                webhookId,
                                each,
                                beforeId,
                                most)
                        .stream())
                .sorted(Comparator.comparingLong(DeliveryRow::id).reversed())
                .limit(most)
                .map(DeliveryRow::shown)
                .toList();
    }

    static WebhookDelivery resend(Sql sql, long id, long nowMillis) {
        DELIVERIES.resend(sql, id, nowMillis);
        return load(sql, id).shown();
    }

    /** When the event of the first delivery in this state happened. */
    static Optional<Long> oldest(Sql sql, long webhookId, DeliveryState state) {
        return sql.first("SELECT at" + IN_STATE + " ORDER BY id LIMIT 1", row -> row.getLong(1), webhookId, state);
    }

    /** Whether a delivery has failed for good, or one of an event before that time is failing. */
    static boolean isStuck(Sql sql, long webhookId, long beforeMillis) {
        return sql.number(
                        "SELECT EXISTS (SELECT 1" + IN_STATE + ") OR EXISTS (SELECT 1" + IN_STATE
                                + " AND last_error IS NOT NULL AND at < ?)",
                        webhookId,
                        DeliveryState.FAILED,
                        webhookId,
                        DeliveryState.PENDING,
                        beforeMillis)
                > 0;
    }
}
