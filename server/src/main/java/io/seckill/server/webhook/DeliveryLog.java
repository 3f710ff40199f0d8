package io.seckill.server.webhook;

import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.server.channel.Attempt;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The deliveries: which are due, how each attempt went, and when to try again. */
final class DeliveryLog {
    /** The pauses between attempts, which add up to a little over three days. */
    private static final List<Duration> PAUSES = Stream.of(
                    "5s", "30s", "2m", "10m", "30m", "1h", "2h", "5h", "10h", "14h", "20h", "24h")
            .map(pause -> Duration.parse("PT" + pause))
            .toList();

    /** After this, a delivery whose sender died is due again. */
    private static final Duration LEASE = Duration.ofSeconds(70);

    private static final int RESENT_PER_COMMIT = 5000;
    private static final String IN_STATE =
            " FROM webhook_deliveries FORCE INDEX (webhook_deliveries_state) WHERE webhook_id = ? AND state = ?";

    /** The key is forced: a scan would wait on the rows of other rounds. */
    private static final String UPDATE = "UPDATE webhook_deliveries FORCE INDEX (PRIMARY) SET ";

    private record Outcome(Attempt attempt, int attempts) {}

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
        setDue(sql, claimed, leasedUntilMillis);
        if (claimed.size() < most) {
            claimed.addAll(Backlog.release(sql, webhookId, most - claimed.size(), leasedUntilMillis));
        }
        return claimed;
    }

    private static void setDue(Sql sql, List<DeliveryRow> deliveries, long atMillis) {
        if (!deliveries.isEmpty()) {
            sql.update(
                    UPDATE + "due_at = ? WHERE state = 'pending' AND id IN "
                            + Sql.in(deliveries.stream().map(DeliveryRow::id).toList()),
                    atMillis);
        }
    }

    /** The attempts are those of the first deliveries. The rest were not tried, and are due again at once. */
    static void record(Sql sql, List<DeliveryRow> deliveries, List<Attempt> attempts, long nowMillis) {
        setDue(sql, deliveries.subList(attempts.size(), deliveries.size()), nowMillis);
        Map<Outcome, List<Long>> alike = new HashMap<>();
        for (int i = 0; i < attempts.size(); i++) {
            DeliveryRow delivery = deliveries.get(i);
            alike.computeIfAbsent(new Outcome(attempts.get(i), delivery.shown().attempts() + 1), _ -> new ArrayList<>())
                    .add(delivery.id());
        }
        alike.forEach((outcome, ids) -> {
            Attempt attempt = outcome.attempt;
            DeliveryState state = attempt.succeeded()
                    ? DeliveryState.DELIVERED
                    : outcome.attempts > PAUSES.size() ? DeliveryState.FAILED : DeliveryState.PENDING;
            sql.update(
                    UPDATE
                            + "state = ?, attempts = ?, last_attempt_at = ?, last_status = ?, last_error = ?, due_at = ? WHERE id IN "
                            + Sql.in(ids),
                    state,
                    outcome.attempts,
                    nowMillis,
                    attempt.status(),
                    attempt.error(),
                    state == DeliveryState.PENDING
                            ? nowMillis + PAUSES.get(outcome.attempts - 1).toMillis()
                            : DeliveryRow.NEVER);
        });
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
        sql.update("UPDATE webhook_deliveries SET state = 'pending', due_at = ? WHERE id = ?", nowMillis, id);
        return load(sql, id).shown();
    }

    /** A few to a commit, since there is no limit to how many there are. One that fails again meanwhile is left. */
    static void resendFailed(Database database, long webhookId, long nowMillis) {
        int resent;
        do {
            resent = database.update(
                    "UPDATE webhook_deliveries SET state = 'pending', due_at = ? WHERE webhook_id = ? AND state = 'failed'"
                            + " AND COALESCE(last_attempt_at, 0) <= ? LIMIT " + RESENT_PER_COMMIT,
                    nowMillis,
                    webhookId,
                    nowMillis);
        } while (resent == RESENT_PER_COMMIT);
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
