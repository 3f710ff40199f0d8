package io.seckill.server.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private record Sent(List<Integer> questions, Promise<List<Integer>> answers) {
        void echo() {
            answers.complete(questions);
        }
    }

    private final Deque<Runnable> heldBack = new ArrayDeque<>();
    private final List<Sent> calls = new ArrayList<>();
    private final Batcher<Integer, Integer> batcher = new Batcher<>(Runnable::run, heldBack::add, 100, 100, batch -> {
        calls.add(new Sent(batch, Promise.promise()));
        return calls.getLast().answers.future();
    });

    @Test
    void aTrickleIsHeldBackAndSharesOneCall() {
        List<Future<Integer>> answers = ask(Batcher.CROWD - 1);
        assertThat(calls).isEmpty();

        heldBack.remove().run();
        calls.getFirst().echo();

        assertThat(calls).hasSize(1);
        assertThat(answers.stream().map(Future::result)).containsExactlyElementsOf(calls.getFirst().questions);
    }

    @Test
    void aCrowdGoesAsSoonAsTheCallBeforeItIsAnswered() {
        ask(1);
        heldBack.remove().run();
        ask(Batcher.CROWD);
        assertThat(calls).hasSize(1);

        calls.getFirst().echo();

        assertThat(heldBack).isEmpty();
        assertThat(calls.getLast().questions).hasSize(Batcher.CROWD);
    }

    private List<Future<Integer>> ask(int count) {
        return IntStream.range(0, count).mapToObj(batcher::ask).toList();
    }
}
