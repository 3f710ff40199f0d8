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
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns questions from any thread into one call at a time, each taking what arrived while the last was in flight. A
 * lone question waits for no timer. Answers go back to each event loop in one task.
 */
public final class Batcher<Q, A> {
    private static final Refusal OVERLOADED = new Refusal(ErrorCode.OVERLOADED);

    private record Waiting<Q, A>(
            Q question, Promise<A> answer, @Nullable Context context) {}

    private final int maxBatch;
    private final int maxWaiting;
    private final Function<List<Q>, CompletionStage<List<A>>> call;
    private final Deque<Waiting<Q, A>> waiting = new ArrayDeque<>();
    private boolean inFlight;

    /** The call must have a deadline, and answer in the order of its questions. */
    public Batcher(int maxBatch, int maxWaiting, Function<List<Q>, CompletionStage<List<A>>> call) {
        this.maxBatch = maxBatch;
        this.maxWaiting = maxWaiting;
        this.call = call;
    }

    public Future<A> ask(Q question) {
        Waiting<Q, A> entry = new Waiting<>(question, Promise.promise(), Vertx.currentContext());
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
        if (entry.context == null) {
            sendNext();
        } else {
            // After the event loop has read its other ready sockets, whose requests then share the call.
            entry.context.runOnContext(ignored -> sendNext());
        }
        return entry.answer.future();
    }

    private void sendNext() {
        List<Waiting<Q, A>> batch = take(maxBatch);
        if (batch.isEmpty()) {
            return;
        }
        List<Q> questions = new ArrayList<>(batch.size());
        batch.forEach(entry -> questions.add(entry.question));
        var unused = CompletableFuture.completedFuture(questions)
                .thenCompose(call)
                .whenComplete((answers, failure) -> {
                    if (failure != null) {
                        // Those behind a failed call would each wait out the same deadline in turn.
                        synchronized (this) {
                            batch.addAll(waiting);
                            waiting.clear();
                        }
                    }
                    deliver(batch, answers, failure);
                    sendNext();
                });
    }

    private synchronized List<Waiting<Q, A>> take(int most) {
        List<Waiting<Q, A>> batch = new ArrayList<>(Math.min(most, waiting.size()));
        while (batch.size() < most && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        inFlight = !batch.isEmpty();
        return batch;
    }

    private void deliver(List<Waiting<Q, A>> batch, List<A> answers, @Nullable Throwable failure) {
        Set<@Nullable Context> contexts = new HashSet<>();
        batch.forEach(entry -> contexts.add(entry.context));
        for (Context context : contexts) {
            Runnable completion = () -> {
                for (int i = 0; i < batch.size(); i++) {
                    Waiting<Q, A> entry = batch.get(i);
                    if (!Objects.equals(entry.context, context)) {
                        continue;
                    }
                    if (failure == null) {
                        entry.answer.complete(answers.get(i));
                    } else {
                        entry.answer.fail(Futures.cause(failure));
                    }
                }
            };
            if (context == null) {
                completion.run();
            } else {
                context.runOnContext(ignored -> completion.run());
            }
        }
    }
}
