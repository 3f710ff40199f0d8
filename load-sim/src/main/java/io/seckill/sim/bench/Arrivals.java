package io.seckill.sim.bench;

import io.seckill.model.client.HttpConnection;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Offers requests at a set rate whether or not earlier ones were answered, which wrk cannot do. An arrival that finds
 * every connection waiting is lost, as a visitor who gave up.
 */
final class Arrivals implements AutoCloseable {
    /** A later answer is of no use. */
    private static final long USEFUL_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A later answer is a sign of trouble. */
    private static final long NORMAL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** {@code lastTroubleSeconds} is when the last refused, slow or lost request was answered or lost. */
    record Result(double usefulPerSecond, double lastTroubleSeconds, Map<String, Long> outcomes) {}

    private static final class Line {
        final HttpConnection connection;
        long sentNanos;

        Line(HttpConnection connection) {
            this.connection = connection;
        }
    }

    private final Selector selector = Selector.open();
    private final Deque<Line> idle = new ArrayDeque<>();
    private final Supplier<String> requests;
    private Map<String, Long> outcomes = new TreeMap<>();
    private long lastTroubleNanos;

    Arrivals(int port, int connections, Supplier<String> requests) throws IOException {
        this.requests = requests;
        for (int i = 0; i < connections; i++) {
            Line line = new Line(new HttpConnection(port));
            line.connection.watch(selector, line);
            idle.add(line);
        }
    }

    /** An infinite rate keeps every connection busy. Requests that are open at the end count in the next run. */
    Result offer(double perSecond, int seconds) throws IOException {
        outcomes = new TreeMap<>();
        long startNanos = System.nanoTime();
        lastTroubleNanos = startNanos;
        long arrived = 0;
        for (long now = startNanos; now - startNanos < TimeUnit.SECONDS.toNanos(seconds); now = System.nanoTime()) {
            long due = Double.isInfinite(perSecond)
                    ? idle.size()
                    : (long) ((double) (now - startNanos) / 1e9 * perSecond) - arrived;
            arrived += due;
            for (; due > 0 && !idle.isEmpty(); due--) {
                send(idle.remove());
            }
            if (due > 0) {
                outcomes.merge("lost", due, Long::sum);
                lastTroubleNanos = now;
            }
            selector.select(1);
            for (SelectionKey key : selector.selectedKeys()) {
                read((Line) key.attachment());
            }
            selector.selectedKeys().clear();
        }
        return new Result(
                (double) outcomes.getOrDefault("useful", 0L) / seconds,
                (double) (lastTroubleNanos - startNanos) / 1e9,
                outcomes);
    }

    private void send(Line line) throws IOException {
        line.sentNanos = System.nanoTime();
        line.connection.send(requests.get());
    }

    private void read(Line line) throws IOException {
        HttpConnection.Answer answer = line.connection.poll();
        if (answer == null) {
            return;
        }
        long now = System.nanoTime();
        boolean served = answer.status() / 100 == 2;
        outcomes.merge(
                !served ? Integer.toString(answer.status()) : now - line.sentNanos > USEFUL_NANOS ? "late" : "useful",
                1L,
                Long::sum);
        if (!served || now - line.sentNanos > NORMAL_NANOS) {
            lastTroubleNanos = now;
        }
        idle.add(line);
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }
}
