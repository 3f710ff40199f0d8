package io.seckill.server.channel;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Sends messages in order, a few at a time, until one fails or time is up. It stays on one event loop. */
final class Round<T> {
    /** No message starts later than this, so that a round ends within its messages' lease. */
    private static final Duration STARTS_WITHIN = Duration.ofSeconds(2);

    private final long beganNanos = System.nanoTime();
    private final Promise<List<Attempt>> done = Promise.promise();
    private final List<Future<Attempt>> attempts = new ArrayList<>();
    private final List<T> messages;
    private final Function<T, Future<Attempt>> send;
    private int ended;
    private boolean faltered;

    private Round(List<T> messages, Function<T, Future<Attempt>> send) {
        this.messages = messages;
        this.send = send;
    }

    /** Gives an attempt for each message that it began. The first {@code atOnce} always begin. There is at least one. */
    static <T> Future<List<Attempt>> of(List<T> messages, int atOnce, Function<T, Future<Attempt>> send) {
        Round<T> round = new Round<>(messages, send);
        List<Future<Attempt>> first = messages.stream().limit(atOnce).map(send).toList();
        round.attempts.addAll(first);
        first.forEach(attempt -> attempt.onSuccess(round::follow));
        return round.done.future();
    }

    private void follow(Attempt attempt) {
        ended++;
        faltered |= !attempt.settled() || System.nanoTime() - beganNanos > STARTS_WITHIN.toNanos();
        if (!faltered && attempts.size() < messages.size()) {
            attempts.add(send.apply(messages.get(attempts.size())));
            attempts.getLast().onSuccess(this::follow);
        } else if (ended == attempts.size()) {
            done.complete(attempts.stream().map(Future::result).toList());
        }
    }
}
