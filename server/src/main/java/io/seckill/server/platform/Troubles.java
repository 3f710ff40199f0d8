package io.seckill.server.platform;

import io.seckill.model.live.Trouble;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** What is wrong on this node. Whoever notices a trouble goes on noting it, and it is over when they stop. */
public final class Troubles {
    private static final Duration USUAL = Duration.ofSeconds(3);

    private final Map<Trouble, Long> untilNanos = new ConcurrentHashMap<>();
    private final List<Job> jobs = new CopyOnWriteArrayList<>();

    public void note(Trouble.Kind kind) {
        note(new Trouble(kind, null), USUAL);
    }

    public void note(Trouble trouble, Duration lasting) {
        untilNanos.put(trouble, System.nanoTime() + lasting.toNanos());
    }

    /** For one who knows that it is over. */
    public void clear(Trouble trouble) {
        untilNanos.remove(trouble);
    }

    /** A job that has stalled can note nothing, so jobs are asked. */
    void watch(Job job) {
        jobs.add(job);
    }

    public List<Trouble> current() {
        untilNanos.values().removeIf(until -> System.nanoTime() - until > 0);
        return Stream.concat(untilNanos.keySet().stream(), jobs.stream().flatMap(job -> job.trouble().stream()))
                .toList();
    }
}
