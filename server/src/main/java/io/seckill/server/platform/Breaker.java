package io.seckill.server.platform;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Fails calls at once while a service is down, and probes it in the background until it is back. */
final class Breaker {
    private static final long PROBE_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final String name;
    private final BooleanSupplier probe;
    private final AtomicReference<@Nullable Outage> outage = new AtomicReference<>();

    /** The probe blocks, and is true when there is no need to probe again. */
    Breaker(String name, BooleanSupplier probe) {
        this.name = name;
        this.probe = probe;
    }

    void check() {
        Outage current = outage.get();
        if (current != null) {
            throw current;
        }
    }

    void open(Outage cause) {
        if (outage.compareAndSet(null, cause)) {
            Thread prober = new Thread(
                    () -> {
                        while (!probe.getAsBoolean()) {
                            LockSupport.parkNanos(PROBE_PAUSE_NANOS);
                        }
                        outage.set(null);
                    },
                    name + "-probe");
            prober.setDaemon(true);
            prober.start();
        }
    }
}
