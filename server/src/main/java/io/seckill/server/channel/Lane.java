package io.seckill.server.channel;

import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;

/** The pace of an endpoint or a channel. Its rounds grow while the receiver keeps up, and become rare while it fails. */
public final class Lane {
    /** The second is read from MySQL, or logged there, while the first is sent. */
    public static final int MAX_ROUNDS = 2;

    private static final int SMALLEST_ROUND = 4;
    private static final int LARGEST_ROUND = 500;

    /** With one round a tick, this caps what webhooks can take from a sale's processors. */
    private static final int ROUND_IN_A_RUSH = 50;

    private static final long IDLE_REST_MILLIS = 300;
    private static final long BROKEN_REST_MILLIS = 2000;
    private static final long LONGEST_REST_MILLIS = 30_000;

    private Future<Boolean> sending = Future.succeededFuture(true);
    private long restsUntilMillis;
    private int size = SMALLEST_ROUND;
    private int rounds;
    private int failedRounds;
    private int turn;

    /** Counts a round as begun and gives its size, or gives 0 if none may begin now. */
    public synchronized int begin(long nowMillis, boolean rush) {
        if (nowMillis < restsUntilMillis || rounds >= (size == LARGEST_ROUND && !rush ? MAX_ROUNDS : 1)) {
            return 0;
        }
        rounds++;
        return rush ? Math.min(size, ROUND_IN_A_RUSH) : size;
    }

    /**
     * One round is sent at a time. One that finds itself behind a round which failed or was cut short is not sent, so as
     * not to press a receiver that is in trouble.
     */
    public synchronized Future<List<Attempt>> inTurn(int letters, Supplier<Future<List<Attempt>>> send) {
        Future<Boolean> before = sending.isComplete() ? Future.succeededFuture(true) : sending;
        Future<List<Attempt>> sent = before.compose(clean -> clean ? send.get() : Future.succeededFuture(List.of()));
        sending = sent.map(attempts ->
                        attempts.size() == letters && attempts.stream().allMatch(Attempt::settled))
                .otherwise(false);
        return sent;
    }

    /** Picks among the host's addresses, and moves on after a failed round. */
    public synchronized int turn() {
        return turn;
    }

    public synchronized void ended(List<Attempt> attempts, long nowMillis) {
        rounds--;
        if (attempts.isEmpty()) {
            rest(nowMillis + (rounds == 0 ? IDLE_REST_MILLIS : 0));
            return;
        }
        long delivered = attempts.stream().filter(Attempt::settled).count();
        size = Math.clamp(2 * delivered, SMALLEST_ROUND, LARGEST_ROUND);
        failedRounds = delivered == 0 ? failedRounds + 1 : 0;
        if (failedRounds > 0) {
            turn++;
            rest(nowMillis + Math.min(LONGEST_REST_MILLIS, 500L << Math.min(failedRounds, 10)));
        }
    }

    /** For a round that failed on this side. */
    public synchronized void broke(long nowMillis) {
        rounds--;
        rest(nowMillis + BROKEN_REST_MILLIS);
    }

    public synchronized void wake() {
        restsUntilMillis = 0;
    }

    private void rest(long untilMillis) {
        restsUntilMillis = Math.max(restsUntilMillis, untilMillis);
    }
}
