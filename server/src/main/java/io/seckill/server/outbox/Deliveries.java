package io.seckill.server.outbox;

import io.seckill.model.webhook.DeliveryState;
import io.seckill.server.channel.Attempt;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of messages to be sent: which are in a node's hands, how each attempt went, and when to try again.
 *
 * @param pauses between attempts, after the last of which a message is a dead letter
 */
public record Deliveries(String table, List<Duration> pauses) {
    /** When a finished message is due. With NULL its row would change its size, and split pages. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final int RESENT_PER_COMMIT = 5000;

    public interface Delivery {
        long id();

        int attempts();
    }

    private record Outcome(Attempt attempt, int attempts) {}

    /** The pauses are written like {@code 5s 2m 1h}. */
    public static Deliveries of(String table, String pauses) {
        return new Deliveries(
                table,
                Stream.of(pauses.split(" "))
                        .map(pause -> Duration.parse("PT" + pause))
                        .toList());
    }

    /** Null for a time that is not set. */
    public static @Nullable Instant instant(long millis) {
        return millis == 0 || millis == NEVER ? null : Instant.ofEpochMilli(millis);
    }

    public void setDue(Sql sql, Collection<? extends Delivery> deliveries, long atMillis) {
        set(sql, deliveries, "due_at = IF(state = 'pending', ?, due_at)", atMillis);
    }

    /** The key is forced: a scan would wait on the rows of other rounds. */
    public void set(Sql sql, Collection<? extends Delivery> deliveries, String columns, @Nullable Object... values) {
        if (!deliveries.isEmpty()) {
            sql.update(
                    "UPDATE " + table + " FORCE INDEX (PRIMARY) SET " + columns + " WHERE id IN "
                            + Sql.in(deliveries.stream().map(Delivery::id).toList()),
                    values);
        }
    }

    /** The attempts are those of the first deliveries. The rest were not tried, and are due at once. */
    public void record(Sql sql, List<? extends Delivery> deliveries, List<Attempt> attempts, long nowMillis) {
        setDue(sql, deliveries.subList(attempts.size(), deliveries.size()), nowMillis);
        Map<Outcome, List<Delivery>> alike = new HashMap<>();
        for (int i = 0; i < attempts.size(); i++) {
            Delivery delivery = deliveries.get(i);
            alike.computeIfAbsent(new Outcome(attempts.get(i), delivery.attempts() + 1), _ -> new ArrayList<>())
                    .add(delivery);
        }
        alike.forEach((outcome, these) -> {
            Attempt attempt = outcome.attempt;
            DeliveryState state = attempt.succeeded()
                    ? DeliveryState.DELIVERED
                    : attempt.hopeless() || outcome.attempts > pauses.size()
                            ? DeliveryState.FAILED
                            : DeliveryState.PENDING;
            set(
                    sql,
                    these,
                    "state = ?, attempts = ?, last_attempt_at = ?, last_status = ?, last_error = ?, due_at = ?",
                    state,
                    outcome.attempts,
                    nowMillis,
                    attempt.status(),
                    attempt.error(),
                    state == DeliveryState.PENDING
                            ? nowMillis + pauses.get(outcome.attempts - 1).toMillis()
                            : NEVER);
        });
    }

    public void resend(Sql sql, long id, long nowMillis) {
        sql.update("UPDATE " + table + " SET state = 'pending', due_at = ? WHERE id = ?", nowMillis, id);
    }

    /** A few to a commit, since there is no limit to how many there are. One that fails again meanwhile is left. */
    public void resendFailed(Database database, String condition, long nowMillis) {
        int resent;
        do {
            resent = database.update(
                    "UPDATE " + table + " SET state = 'pending', due_at = ? WHERE " + condition
                            + " AND state = 'failed' AND COALESCE(last_attempt_at, 0) <= ? LIMIT " + RESENT_PER_COMMIT,
                    nowMillis,
                    nowMillis);
        } while (resent == RESENT_PER_COMMIT);
    }
}
