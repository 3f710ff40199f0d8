package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.WayToPay;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.WeChatLaunch;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.payment.AttemptRow.Errand;
import io.seckill.server.payment.provider.Opening;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes an attempt's next call to its provider, with no row locked, and stores what follows. Calls await. */
record AttemptCalls(Database database, Clock clock, ProviderHealth health, Reports reports) {

    /** How long a hold stays while its provider cannot be reached to close the attempt. */
    static final Duration CLOSE_LIMIT = Duration.ofMinutes(15);

    private static final Duration START_LIMIT = Duration.ofMinutes(1);

    /** An attempt that cannot be closed stays payable until its deadline, so that is kept short. */
    private static final Duration LONGEST_DEADLINE = Duration.ofMinutes(15);

    /** Past an attempt's deadline. A payment that turns up even later is found by the daily comparison. */
    private static final Duration WATCH_LIMIT = Duration.ofDays(1);

    private static final long RETRY_MILLIS = 2000;
    private static final long LONGEST_PAUSE_MILLIS = 60_000;

    void call(Provider provider, long id) {
        AttemptRow attempt = database.call(sql -> AttemptRow.get(sql, id));
        boolean closing = attempt.errand() == Errand.CLOSE;
        switch (attempt.state()) {
            case QUEUED -> {
                if (closing) {
                    // Whatever the provider has made of it, no shopper has been told where to pay.
                    end(attempt, AttemptState.CLOSED, null);
                } else {
                    start(provider, attempt.sentAt() == null ? fixDeadline(provider, attempt) : attempt);
                }
            }
            case OPEN, SUPERSEDED -> {
                boolean asking = attempt.state() == AttemptState.OPEN && !closing;
                follow(provider, attempt, asking ? provider.ask(attempt.terms()) : provider.close(attempt.terms()));
            }
            case PAID, CLOSED, FAILED -> {}
        }
    }

    /** No call can be made without keys, so its attempts meet the limits that they would if it were down. */
    void waitWithoutKeys(ProviderName provider) {
        health.withoutKeys(provider);
        long nowMillis = clock.millis();
        String overdue =
                "provider = '" + Json.name(provider) + "' AND errand IN ('start', 'close') AND due_at IS NOT NULL"
                        + " AND (state = 'queued' AND created_at < " + (nowMillis - START_LIMIT.toMillis())
                        + " OR state = 'open' AND closing_since < " + (nowMillis - CLOSE_LIMIT.toMillis()) + ")";
        for (AttemptRow attempt : database.call(sql -> AttemptRow.where(sql, overdue))) {
            if (attempt.state() == AttemptState.QUEUED) {
                end(attempt, AttemptState.FAILED, "The shop cannot read its keys");
            } else {
                supersede(attempt);
            }
        }
    }

    private void supersede(AttemptRow attempt) {
        database.write(sql -> {
            advance(sql, attempt, AttemptState.SUPERSEDED);
            comeBack(sql, attempt, Errand.POLL, clock.millis());
        });
    }

    private AttemptRow fixDeadline(Provider provider, AttemptRow attempt) {
        return database.call(sql -> {
            long nowMillis = clock.millis();
            Long holdEnds = OrderRow.find(sql, attempt.orderId())
                    .map(OrderRow::expiresAt)
                    .orElse(null);
            long wanted = nowMillis + LONGEST_DEADLINE.toMillis();
            if (holdEnds != null) {
                wanted = Math.min(wanted, holdEnds + waitedMillis(attempt));
            }
            sql.update(
                    "UPDATE payment_attempts SET sent_at = ?, deadline = ? WHERE id = ? AND sent_at IS NULL",
                    nowMillis,
                    provider.deadline(Instant.ofEpochMilli(nowMillis), Instant.ofEpochMilli(wanted))
                            .toEpochMilli(),
                    attempt.id());
            return AttemptRow.get(sql, attempt.id());
        });
    }

    private void start(Provider provider, AttemptRow attempt) {
        switch (health.note(provider, provider.start(attempt.terms()))) {
            case Outcome.Done<Opening>(Opening opening) -> open(attempt, opening);
            case Outcome.Refused<Opening>(String reason) -> end(attempt, AttemptState.FAILED, reason);
            case Outcome.Unknown<Opening>(String reason)
            when clock.millis() - requireNonNull(attempt.sentAt()) > START_LIMIT.toMillis() ->
                end(attempt, AttemptState.FAILED, reason);
            // Its due time is its place, which it keeps.
            case Outcome.Unknown<Opening> _, Outcome.SlowDown<Opening> _ ->
                database.update(
                        "UPDATE payment_attempts SET busy_until = ? WHERE id = ?",
                        clock.millis() + RETRY_MILLIS,
                        attempt.id());
        }
    }

    private void open(AttemptRow attempt, Opening opening) {
        long totalMinor = attempt.parts().totalMinor();
        WayToPay way = switch (opening.way()) {
            case Opening.Redirect(String url) -> WayToPay.at(totalMinor, url);
            case Opening.QrCode(String text) -> new WayToPay(totalMinor, null, text, null);
            case Opening.InWeChat(WeChatLaunch launch) -> new WayToPay(totalMinor, null, null, launch);
        };
        database.write(sql -> {
            if (advance(sql, attempt, AttemptState.OPEN)) {
                sql.update(
                        "UPDATE payment_attempts SET reference = ?, way = ?, usable_until = ? WHERE id = ?",
                        opening.reference(),
                        Json.text(way),
                        opening.usableUntil().toEpochMilli(),
                        attempt.id());
                comeBack(sql, attempt, Errand.POLL, clock.millis());
            }
        });
    }

    private void follow(Provider provider, AttemptRow attempt, Outcome<Standing> outcome) {
        Standing word = health.note(provider, outcome) instanceof Outcome.Done<Standing>(Standing said) ? said : null;
        long nowMillis = clock.millis();
        if (word instanceof Standing.Paid(Transaction.Charge charge)
                && reports.take(provider, charge) != Taken.FOREIGN) {
            return;
        }
        if (word instanceof Standing.Closed) {
            end(attempt, AttemptState.CLOSED, null);
        } else if (nowMillis > attempt.deadline() + WATCH_LIMIT.toMillis()) {
            end(attempt, AttemptState.CLOSED, "The provider never said that it was closed");
        } else if (attempt.errand() != Errand.CLOSE) {
            database.write(sql -> comeBack(sql, attempt, Errand.POLL, requireNonNull(attempt.sentAt())));
        } else if (word != null || nowMillis - requireNonNull(attempt.closingSince()) > CLOSE_LIMIT.toMillis()) {
            supersede(attempt);
        } else {
            database.write(sql -> comeBack(sql, attempt, Errand.CLOSE, requireNonNull(attempt.closingSince())));
        }
    }

    private void end(AttemptRow attempt, AttemptState state, @Nullable String failure) {
        database.write(sql -> {
            if (advance(sql, attempt, state)) {
                sql.update(
                        "UPDATE payment_attempts SET failure = ?, " + AttemptRow.OVER + " WHERE id = ?",
                        Columns.reason(failure),
                        attempt.id());
            }
        });
    }

    /** False if the attempt has moved on meanwhile. Its hold gets back the time for which its clock was stopped. */
    private boolean advance(Sql sql, AttemptRow attempt, AttemptState state) {
        OrderId order = attempt.orderId();
        HoldsBeingPaid.lock(sql, order);
        if (sql.update(
                        "UPDATE payment_attempts SET state = ? WHERE id = ? AND state = ?",
                        state,
                        attempt.id(),
                        attempt.state())
                == 0) {
            return false;
        }
        if (attempt.clockStopped()) {
            sql.update(
                    "UPDATE orders SET expires_at = expires_at + ? WHERE sale_id = ? AND serial = ? AND status = 'held'",
                    waitedMillis(attempt),
                    order.saleId(),
                    order.serial());
        }
        HoldsBeingPaid.setTimers(sql, List.of(order));
        return true;
    }

    private long waitedMillis(AttemptRow attempt) {
        return attempt.clockStopped() ? Math.max(0, clock.millis() - attempt.createdAt()) : 0;
    }

    /** The longer nothing has happened since then, the longer the pause. An errand that was given meanwhile stands. */
    private void comeBack(Sql sql, AttemptRow attempt, Errand errand, long sinceMillis) {
        long nowMillis = clock.millis();
        sql.update(
                "UPDATE payment_attempts SET busy_until = 0, due_at = IF(errand = ?, ?, due_at), errand = IF(errand = ?, ?, errand)"
                        + " WHERE id = ? AND due_at IS NOT NULL",
                attempt.errand(),
                nowMillis + Math.clamp((nowMillis - sinceMillis) / 3, RETRY_MILLIS, LONGEST_PAUSE_MILLIS),
                attempt.errand(),
                errand,
                attempt.id());
    }
}
