package io.seckill.server.staff;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.TrackingImport;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.staff.IdempotencyKey;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of {@code idempotency_keys}, through which the nodes agree on which attempt at a request runs. Calls await. */
record Claims(Database database, Clock clock) {
    private static final Duration KEPT_FOR = Duration.ofHours(24);
    private static final Duration LEASE = Duration.ofSeconds(15);
    private static final int MAX_ANSWER_BYTES = 1 << 20;

    /** With a seal for each of the shop's secrets, the one in use first. */
    record Request(String id, List<Seal> seals, boolean resumable) {}

    sealed interface Turn {}

    /** The right to run the request. */
    record Claim(String id, Seal seal, long firstAttempt, long attempt) implements Turn {}

    record Answered(int status, Buffer body) implements Turn {}

    /** Another attempt has the key for now. */
    record Busy() implements Turn {}

    private record Stored(
            String requestHash,
            long firstAttempt,
            long runningUntil,
            @Nullable Integer status,
            @Nullable Buffer answer) {
        static Stored read(Row row) {
            return new Stored(
                    row.getString("request_hash"),
                    row.getLong("first_attempt"),
                    row.getLong("running_until"),
                    row.intOrNull("status"),
                    row.getBoolean("kept") ? row.getBytes(1) : null);
        }
    }

    Turn take(Request request) {
        long attempt = Ids.next();
        Seal seal = request.seals.getFirst();
        int added = database.update(
                "INSERT IGNORE INTO idempotency_keys VALUES (?, ?, ?, ?, ?, ?, NULL, NULL, FALSE)",
                request.id,
                seal.requestHash(),
                clock.millis(),
                attempt,
                attempt,
                leaseEnd());
        if (added == 1) {
            return new Claim(request.id, seal, attempt, attempt);
        }
        Optional<Stored> earlier = database.call(sql -> sql.first(
                "SELECT answer, answer IS NOT NULL AS kept, request_hash, first_attempt, running_until, status FROM idempotency_keys WHERE id = ?",
                Stored::read,
                request.id));
        // Another request waits too, since the one that has the key may yet be refused and give it up.
        return earlier.filter(stored -> stored.status != null || stored.runningUntil <= clock.millis())
                .map(stored -> after(stored, request, attempt))
                .orElse(new Busy());
    }

    private Turn after(Stored stored, Request request, long attempt) {
        Seal seal = request.seals.stream()
                .filter(candidate -> candidate.requestHash().equals(stored.requestHash))
                .findFirst()
                .orElseThrow(
                        () -> refusal(ErrorCode.ALREADY_EXISTS, "was used for another request; give each its own"));
        if (stored.status != null) {
            if (stored.answer == null) {
                throw refusal(
                        ErrorCode.WRONG_STATE, "names a request that succeeded, but whose answer is no longer kept");
            }
            return new Answered(stored.status, Buffer.buffer(seal.open(stored.answer.getBytes())));
        }
        if (!request.resumable) {
            throw refusal(
                    ErrorCode.WRONG_STATE,
                    "names a request that was cut off and may have taken effect. Check that before sending it anew");
        }
        int taken = database.update(
                "UPDATE idempotency_keys SET last_attempt = ?, running_until = ? WHERE id = ? AND status IS NULL AND running_until = ?",
                attempt,
                leaseEnd(),
                request.id,
                stored.runningUntil);
        return taken == 1 ? new Claim(request.id, seal, stored.firstAttempt, attempt) : new Busy();
    }

    void renew(Claim claim) {
        runUntil(claim, leaseEnd());
    }

    /** The result is null where the answer had no body. */
    void succeeded(Claim claim, int status, @Nullable Object result) {
        byte[] answer = result == null ? new byte[0] : Json.bytes(result);
        database.update(
                "UPDATE idempotency_keys SET status = ?, answer = ?, personal = ? WHERE id = ? AND status IS NULL",
                status,
                answer.length > MAX_ANSWER_BYTES ? null : claim.seal.close(answer),
                result instanceof OrderDetail || result instanceof DeliveryDetails || result instanceof TrackingImport,
                claim.id);
    }

    /** The key is free again only if no attempt can have changed anything. */
    void failed(Claim claim, boolean changedNothing) {
        if (changedNothing && claim.attempt == claim.firstAttempt) {
            database.update("DELETE FROM idempotency_keys WHERE id = ? AND last_attempt = ?", claim.id, claim.attempt);
        } else {
            runUntil(claim, 0);
        }
    }

    void forgetOld() {
        database.deleteAll("idempotency_keys WHERE created_at < ?", clock.millis() - KEPT_FOR.toMillis());
    }

    private void runUntil(Claim claim, long millis) {
        database.update(
                "UPDATE idempotency_keys SET running_until = ? WHERE id = ? AND last_attempt = ? AND running_until > 0",
                millis,
                claim.id,
                claim.attempt);
    }

    private long leaseEnd() {
        return clock.millis() + LEASE.toMillis();
    }

    private static Refusal refusal(ErrorCode code, String fault) {
        return new Refusal(Problem.of(code, "The " + IdempotencyKey.HEADER + " " + fault, IdempotencyKey.HEADER), 1);
    }
}
