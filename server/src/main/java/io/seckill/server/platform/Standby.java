package io.seckill.server.platform;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A restored shop may be a trial copy with live keys, and has forgotten what came after its backup. Until an owner reopens
 * it, it is on standby: it takes no step by itself, and nothing leaves it. A ledger is restored only while no node runs on
 * it, so a running node may leave standby but never enters it.
 */
public final class Standby {
    /** The revision that a reopening raises. */
    public static final String TOPIC = "standby";

    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private volatile boolean active;

    /** Awaits. */
    public Standby(Revisions revisions, Desk desk) {
        revisions.watch(
                TOPIC, sql -> active = sql.number("SELECT COUNT(*) FROM restores WHERE reopened_at IS NULL") > 0);
        if (active) {
            desk.every("reopening", Duration.ofMillis(200), this::startWaiting);
        }
    }

    public boolean active() {
        return active;
    }

    /** A job's task that does nothing on standby. */
    public Runnable unlessActive(Runnable task) {
        return () -> {
            if (!active) {
                task.run();
            }
        };
    }

    /** Runs it now or, on standby, on a desk once the shop has been reopened. There it runs again if it throws. */
    public void onceOver(Runnable start) {
        if (active) {
            waiting.add(start);
        } else {
            start.run();
        }
    }

    private void startWaiting() {
        while (!active && !waiting.isEmpty()) {
            waiting.element().run();
            waiting.remove();
        }
    }
}
