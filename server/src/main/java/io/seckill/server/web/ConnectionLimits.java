package io.seckill.server.web;

import com.sun.management.UnixOperatingSystemMXBean;
import io.seckill.server.platform.Settings;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How many connections a node takes, in all and from one address, and how long each may stay silent. */
final class ConnectionLimits {
    /** Room for a connection that holds the longest head of a request that we accept. */
    private static final int HEAP_BYTES_EACH = 20 * 1024;

    private static final int CROWDED_IDLE_SECONDS = 5;

    private final Map<Long, Integer> byAddress = new ConcurrentHashMap<>();
    private final Load load;
    private final int total;
    private final int perAddress;
    private final int idleSeconds;
    private final int readSeconds;

    ConnectionLimits(Settings settings, Load load) {
        this.load = load;
        total = settings.number("SECKILL_MAX_CONNECTIONS", affordable(), 1, 10_000_000);
        perAddress = settings.number("SECKILL_CONNECTIONS_PER_ADDRESS", 2500, 1, 10_000_000);
        idleSeconds = settings.number("SECKILL_IDLE_SECONDS", 120, 1, 86_400);
        readSeconds = settings.number("SECKILL_READ_SECONDS", 15, 1, 3600);
    }

    /** What fits the heap, and leaves file descriptors for reaching the services. */
    private static int affordable() {
        long most = Math.min(1_000_000, Runtime.getRuntime().maxMemory() / HEAP_BYTES_EACH);
        return (int)
                (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                                && unix.getMaxFileDescriptorCount() > 0
                        ? Math.min(most, unix.getMaxFileDescriptorCount() * 9 / 10)
                        : most);
    }

    boolean full() {
        return load.connections() > total;
    }

    /** On a node that is nearly full, silent connections make way for new ones. */
    int silenceSeconds(boolean hasCalled) {
        int usual = hasCalled ? idleSeconds : readSeconds;
        return load.connections() > total * 9L / 10 ? Math.min(usual, CROWDED_IDLE_SECONDS) : usual;
    }

    int readSeconds() {
        return readSeconds;
    }

    int share(IpAddress address) {
        return address.isPrivate() ? perAddress * Call.PROXY_FACTOR : perAddress;
    }

    /** Gives the address's count after the change. */
    int count(IpAddress address, int change) {
        Integer count = byAddress.merge(address.groupKey(), change, (old, more) -> old + more == 0 ? null : old + more);
        return count == null ? 0 : count;
    }

    boolean overShare(IpAddress address) {
        return byAddress.getOrDefault(address.groupKey(), 0) > share(address);
    }
}
