package io.seckill.server.web;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;

/** How busy a node's HTTP side is. */
@SuppressWarnings("EnumOrdinal") // One counter for each priority, in an array.
public final class Load {
    public static final int TICK_MILLIS = 50;

    /** Hears from one event loop, on that loop. */
    @FunctionalInterface
    public interface LoopWatcher {
        /** How late a timer of {@link #TICK_MILLIS} ran, and how many requests and TLS handshakes the loop took meanwhile. */
        void tick(long lagMillis, int requests);
    }

    static final Supplier<LoopWatcher> UNWATCHED = () -> (lagMillis, requests) -> {};

    final AtomicIntegerArray inFlight = new AtomicIntegerArray(Priority.values().length);
    final AtomicInteger connections = new AtomicInteger();
    Supplier<LoopWatcher> watchers = UNWATCHED;

    /** Each event loop asks for a watcher of its own when it starts to listen. */
    public void watchLoops(Supplier<LoopWatcher> watcherOfLoop) {
        watchers = watcherOfLoop;
    }

    /** Calls that a handler has taken and not yet answered, leaving out those that {@link Route#lingers}. */
    public int inFlight(Priority priority) {
        return inFlight.get(priority.ordinal());
    }

    /** Each open stream of HTTP/2 counts as one. */
    public int connections() {
        return connections.get();
    }
}
