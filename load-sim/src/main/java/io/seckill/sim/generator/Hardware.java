package io.seckill.sim.generator;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.seckill.model.simulation.Simulation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a generator can tell of its machine. */
final class Hardware {
    /** Linux has some 28,000 ports for connections to one address. */
    private static final int MAX_CONNECTIONS = 25_000;

    private static final int OTHER_OPEN_FILES = 500;
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Hardware() {}

    static Message.Hello describe(URI server) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        InetAddress address = InetAddress.getByName(server.getHost());
        long openFiles =
                system instanceof UnixOperatingSystemMXBean unix ? unix.getMaxFileDescriptorCount() : MAX_CONNECTIONS;
        return new Message.Hello(
                new Simulation.Machine(
                        processor(system.getArch()),
                        system.getAvailableProcessors(),
                        system.getTotalMemorySize() >> 20,
                        system.getName() + " " + system.getArch(),
                        System.getProperty("java.version"),
                        address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null),
                (int) Math.min(MAX_CONNECTIONS, openFiles - OTHER_OPEN_FILES));
    }

    private static String processor(String architecture) throws IOException {
        if (!Files.isReadable(CPU_INFO)) {
            return architecture;
        }
        try (Stream<String> lines = Files.lines(CPU_INFO)) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(architecture);
        }
    }
}
