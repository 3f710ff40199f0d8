package io.seckill.server.platform;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a task on a thread of its own. A failure is logged when it first appears, and the task runs again. */
public final class Job implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final long PAUSE_AFTER_FAILURE_MILLIS = 200;

    private final Thread thread;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean stopped;
    private volatile boolean failing;

    /** The task first runs after one pause, or when woken. */
    public Job(String name, Duration pause, Runnable task) {
        thread = new Thread(() -> repeat(name, pause.toMillis(), task), name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Runs the task again without waiting out the pause. */
    public void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    public boolean healthy() {
        return !failing;
    }

    private void repeat(String name, long pauseMillis, Runnable task) {
        try {
            while (!stopped) {
                if (wakeUps.tryAcquire(pauseMillis, TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
                if (!stopped && !runOnce(name, task)) {
                    Thread.sleep(PAUSE_AFTER_FAILURE_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean runOnce(String name, Runnable task) {
        try {
            task.run();
            if (failing) {
                LOG.info("{} works again", name);
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing && !stopped) {
                if (e instanceof Outage || e instanceof Refusal) {
                    LOG.warn("{} is waiting: {}", name, e.getMessage());
                } else {
                    LOG.error("{} failed", name, Redacted.of(e));
                }
            }
            failing = true;
        }
        return !failing;
    }

    @Override
    public void close() {
        stopped = true;
        wake();
        try {
            thread.join(1000);
            thread.interrupt();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
