package io.seckill.sim.bench;

import io.seckill.model.client.HttpConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/**
 * Load in which each request needs the answer before it, which wrk's scripts cannot tie to a connection. It has one thread and
 * as many connections as wrk. A whole conversation counts as one answer.
 */
final class Conversations {
    /** Holds one conversation after another on a line. */
    interface Talker {
        void begin() throws IOException;

        void follow(HttpConnection.Answer answer) throws IOException;
    }

    private final BooleanSupplier moreToCome;
    private final Map<String, Long> outcomes = new HashMap<>();
    private final Histogram micros = new Histogram(2);

    private Conversations(BooleanSupplier moreToCome) {
        this.moreToCome = moreToCome;
    }

    static Wrk.Result drive(int port, int seconds, BooleanSupplier moreToCome, Function<Line, Talker> talkers)
            throws IOException {
        return new Conversations(moreToCome).run(port, seconds, talkers);
    }

    private Wrk.Result run(int port, int seconds, Function<Line, Talker> talkers) throws IOException {
        List<Line> lines = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            while (lines.size() < Wrk.CONNECTIONS) {
                lines.add(new Line(new HttpConnection(port), talkers));
            }
            long startedAtMillis = System.currentTimeMillis();
            long startNanos = System.nanoTime();
            long cpuBefore = cpuNanos();
            for (Line line : lines) {
                line.begin();
                line.connection.watch(selector, line);
            }
            while (moreToCome.getAsBoolean() && System.nanoTime() - startNanos < TimeUnit.SECONDS.toNanos(seconds)) {
                selector.select(key -> ((Line) key.attachment()).read(), 100);
            }
            return new Wrk.Result(
                    startedAtMillis,
                    (double) (System.nanoTime() - startNanos) / 1e9,
                    (double) micros.getValueAtPercentile(99) / 1e3,
                    0,
                    (double) (cpuNanos() - cpuBefore) / 1e9,
                    outcomes);
        } finally {
            for (Line line : lines) {
                line.connection.close();
            }
        }
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** One connection. */
    final class Line {
        private final HttpConnection connection;
        private final Talker talker;
        private long beganNanos;

        private Line(HttpConnection connection, Function<Line, Talker> talkers) {
            this.connection = connection;
            talker = talkers.apply(this);
        }

        void send(String request) throws IOException {
            connection.send(request);
        }

        /** Counts this conversation, and begins the next. */
        void end(String outcome) throws IOException {
            outcomes.merge(outcome, 1L, Long::sum);
            micros.recordValue((System.nanoTime() - beganNanos) / 1000);
            if (moreToCome.getAsBoolean()) {
                begin();
            }
        }

        private void begin() throws IOException {
            beganNanos = System.nanoTime();
            talker.begin();
        }

        private void read() {
            try {
                HttpConnection.Answer answer = connection.poll();
                if (answer != null) {
                    talker.follow(answer);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
