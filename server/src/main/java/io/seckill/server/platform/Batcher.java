package io.seckill.server.platform;

import io.seckill.model.ErrorCode;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries questions from any thread to a verticle, one call at a time, each taking what arrived while the last was in
 * flight. A lone question waits for no timer. Answers go back to each event loop in one task.
 */
public final class Batcher<Q, A> {
    private static final Refusal OVERLOADED = new Refusal(ErrorCode.OVERLOADED);

    /** With so many waiting, a call gains less from more company than they lose by waiting for it. */
    static final int CROWD = 32;

    /** Each request has a context of its own, so an event loop is known by its thread. */
    private record Waiting<Q, A>(
            Q question,
            Promise<A> answer,
            Thread asker,
            @Nullable Context loop) {}

    private final Executor owner;
    private final Executor trickleOwner;
    private final int maxBatch;
    private final int maxWaiting;
    private final Function<List<Q>, Future<List<A>>> call;
    private final Deque<Waiting<Q, A>> waiting = new ArrayDeque<>();
    private boolean inFlight;

    /** The call runs on the owner. It must have a deadline, and answer in the order of its questions. */
    public Batcher(Executor owner, int maxBatch, int maxWaiting, Function<List<Q>, Future<List<A>>> call) {
        this(owner, owner, maxBatch, maxWaiting, call);
    }

    /** A call for less than a {@link #CROWD} goes by the second executor, which may hold it back. */
    Batcher(
            Executor owner,
            Executor trickleOwner,
            int maxBatch,
            int maxWaiting,
            Function<List<Q>, Future<List<A>>> call) {
        this.owner = owner;
        this.trickleOwner = trickleOwner;
        this.maxBatch = maxBatch;
        this.maxWaiting = maxWaiting;
        this.call = call;
    }

    public Future<A> ask(Q question) {
        Context loop = Context.isOnEventLoopThread() ? Vertx.currentContext() : null;
        Waiting<Q, A> entry = new Waiting<>(question, Promise.promise(), Thread.currentThread(), loop);
        synchronized (this) {
            if (waiting.size() >= maxWaiting) {
                return Future.failedFuture(OVERLOADED);
            }
            waiting.add(entry);
            if (inFlight) {
                return entry.answer.future();
            }
            inFlight = true;
        }
        if (loop == null) {
            sendSoon();
        } else {
            // After the event loop has read its other ready sockets, whose requests then share the call.
            loop.runOnContext(_ -> sendSoon());
        }
        return entry.answer.future();
    }

    private void sendSoon() {
        (crowded() ? owner : trickleOwner).execute(this::send);
    }

    private synchronized boolean crowded() {
        return waiting.size() >= CROWD;
    }

    private void send() {
        List<Waiting<Q, A>> batch = take(maxBatch);
        List<Q> questions = new ArrayList<>(batch.size());
        batch.forEach(entry -> questions.add(entry.question));
        Futures.attempt(() -> call.apply(questions)).onComplete((answers, failure) -> {
            if (failure != null) {
                // Those behind a failed call would each wait out the same deadline in turn.
                batch.addAll(take(maxWaiting));
            }
            deliver(batch, answers, failure);
            synchronized (this) {
                inFlight = !waiting.isEmpty();
                if (!inFlight) {
                    return;
                }
            }
            sendSoon();
        });
    }

    private synchronized List<Waiting<Q, A>> take(int most) {
        List<Waiting<Q, A>> batch = new ArrayList<>(Math.min(most, waiting.size()));
        while (batch.size() < most && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        return batch;
    }

    private void deliver(List<Waiting<Q, A>> batch, List<A> answers, @Nullable Throwable failure) {
        Set<Thread> served = new HashSet<>();
        for (Waiting<Q, A> first : batch) {
            if (served.add(first.asker)) {
                Runnable completion = () -> {
                    for (int i = 0; i < batch.size(); i++) {
                        if (batch.get(i).asker.equals(first.asker)) {
                            batch.get(i).answer.complete(failure == null ? answers.get(i) : null, failure);
                        }
                    }
                };
                if (first.loop == null) {
                    completion.run();
                } else {
                    first.loop.runOnContext(_ -> completion.run());
                }
            }
        }
    }
}
