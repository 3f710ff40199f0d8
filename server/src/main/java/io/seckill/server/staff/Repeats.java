package io.seckill.server.staff;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.staff.IdempotencyKey;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Door;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes every admin write with an {@code Idempotency-Key} safe to repeat. A call claims its key before it may change
 * anything, and its answer is stored in the background. A repeat, on any node, waits for that answer.
 */
public final class Repeats {
    private static final Pattern KEY = Pattern.compile(IdempotencyKey.PATTERN);
    private static final long POLL_MILLIS = 100;
    private static final long WAIT_NANOS = Duration.ofSeconds(10).toNanos();
    private static final Refusal STILL_RUNNING = new Refusal(
            ErrorCode.UNAVAILABLE,
            "The first request with this " + IdempotencyKey.HEADER + " is still running; repeat it");

    private final List<String> secrets;
    private final Claims claims;
    private final Inbox inbox;
    private final Map<Call, Claims.Claim> running = new ConcurrentHashMap<>();
    private final Queue<Runnable> outcomes = new ConcurrentLinkedQueue<>();
    private final Job writer;

    public Repeats(Settings settings, Database database, Clock clock, Desk desk) {
        secrets = settings.secrets();
        claims = new Claims(database, clock);
        inbox = desk.inbox(4, 1000);
        writer = desk.every("repeats", Duration.ofSeconds(1), this::flush);
        desk.every(
                "repeats-leases", Duration.ofSeconds(3), () -> running.values().forEach(claims::renew));
        desk.every("repeats-expiry", Duration.ofMinutes(1), claims::forgetOld);
        desk.atClose(this::flush);
    }

    /** Call it after {@link ChangeLog#record}, so that a repeat which does nothing is not logged. */
    public void guard(Routes routes) {
        routes.all().stream().filter(Route::isStaffWrite).forEach(route -> {
            route.deferWhen(call -> call.request().getHeader(IdempotencyKey.HEADER) != null, this::begin);
            route.takeIdsFrom(this::newId);
        });
    }

    private long newId(Call call) {
        Claims.Claim claim = running.get(call);
        return claim == null ? Ids.next() : claim.firstAttempt();
    }

    private Future<?> begin(Call call) {
        String key = call.request().getHeader(IdempotencyKey.HEADER);
        if (!KEY.matcher(key).matches()) {
            throw Refusal.badField(IdempotencyKey.HEADER, "must have 1 to 255 printable ASCII characters");
        }
        String callersKey = ApiKeys.idOf(call.staff()) + "\n" + key;
        String head = callersKey + "\n" + call.request().method() + " "
                + call.request().uri() + "\n";
        long deadlineNanos = System.nanoTime() + WAIT_NANOS;
        return inbox.submit(() -> {
                    String whole = head + Futures.aside(() -> Secrets.sha256(call.rawBody()));
                    return new Claims.Request(
                            Secrets.sha256(callersKey),
                            secrets.stream()
                                    .map(secret -> Seal.of(secret, whole))
                                    .toList(),
                            call.route().isResumable());
                })
                .compose(request -> awaitTurn(call, request, deadlineNanos));
    }

    /** Succeeds once the call may run, or has been given the first answer. */
    private Future<Void> awaitTurn(Call call, Claims.Request request, long deadlineNanos) {
        return inbox.submit(() -> claims.take(request)).compose(turn -> {
            switch (turn) {
                case Claims.Claim claim -> running.put(call, claim);
                case Claims.Answered first -> replay(call.header("Idempotent-Replayed", "true"), first);
                case Claims.Busy _ -> {
                    return System.nanoTime() - deadlineNanos > 0
                            ? Future.failedFuture(STILL_RUNNING)
                            : requireNonNull(Vertx.currentContext())
                                    .owner()
                                    .timer(POLL_MILLIS)
                                    .compose(_ -> awaitTurn(call, request, deadlineNanos));
                }
            }
            return Future.succeededFuture();
        });
    }

    private static void replay(Call call, Claims.Answered first) {
        if (first.status() == 204) {
            call.empty(first.status());
        } else {
            call.json(first.status(), first.body());
        }
    }

    /** An {@link Door.Observer}. */
    public void noteOutcome(Call call, int status, @Nullable ErrorCode code) {
        Claims.Claim claim = call.caller() instanceof Caller.Staff ? running.remove(call) : null;
        if (claim != null) {
            Object result = status == 204 ? null : call.result();
            outcomes.add(
                    code == null
                            ? () -> claims.succeeded(claim, status, result)
                            : () -> claims.failed(claim, ChangeLog.changedNothing(code)));
            writer.wake();
        }
    }

    /** An outcome stays queued until it is stored, so it outlasts an outage. */
    private void flush() {
        for (Runnable outcome = outcomes.peek(); outcome != null; outcome = outcomes.peek()) {
            outcome.run();
            outcomes.remove(outcome);
        }
    }
}
