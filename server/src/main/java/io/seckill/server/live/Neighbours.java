package io.seckill.server.live;

import io.seckill.model.live.Health.Service;
import io.seckill.model.live.ServiceCpu;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.ServiceUrl;
import io.seckill.server.platform.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The services that run on this node's machine, found in Linux's {@code /proc} by their programs and ports. */
final class Neighbours {
    private static final Path PROC = Path.of("/proc");
    private static final long SEARCH_EVERY_MILLIS = 10_000;
    private static final String LISTENING = "0A";
    private static final List<Kind> KINDS = List.of(
            new Kind(Service.MYSQL, "mysql", 3306, 3306, "mysqld|mariadbd"),
            new Kind(Service.REDIS, "rediss?", 6379, 6379, "(redis|valkey)-server"),
            new Kind(Service.RABBITMQ, "amqps?", 5672, 5671, "beam\\.smp"));

    private record Kind(Service service, String schemes, int port, int tlsPort, String programs) {}

    private record Listener(int port, int user, String inode) {}

    private final Settings settings;
    private final Clock clock;
    private final Map<Service, ProcessHandle> found = new EnumMap<>(Service.class);
    private long searchedMillis;

    Neighbours(Settings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
    }

    /** Blocks. */
    synchronized List<ServiceCpu> cpuTimes() {
        found.values().removeIf(process -> !process.isAlive());
        if (Math.abs(clock.millis() - searchedMillis) > SEARCH_EVERY_MILLIS) {
            searchedMillis = clock.millis();
            KINDS.forEach(
                    kind -> found.computeIfAbsent(kind.service, _ -> find(kind).orElse(null)));
        }
        List<ServiceCpu> times = new ArrayList<>();
        found.forEach((service, process) ->
                process.info().totalCpuDuration().ifPresent(cpu -> times.add(new ServiceCpu(service, cpu.toMillis()))));
        return times;
    }

    /** Empty for a service that is elsewhere, in another container, behind a proxy, or spread over several servers. */
    private Optional<ProcessHandle> find(Kind kind) {
        String text = settings.required("SECKILL_" + kind.service + "_URL");
        try {
            ServiceUrl url = ServiceUrl.parse(text, kind.schemes);
            if (text.indexOf("://") != text.lastIndexOf("://") || !isHere(url.onlyHost())) {
                return Optional.empty();
            }
            List<Listener> sockets =
                    listeners(url.onlyHost().portOr(url.scheme().equals("amqps") ? kind.tlsPort : kind.port));
            List<ProcessHandle> holders = ProcessHandle.allProcesses()
                    .filter(process -> serves(PROC.resolve(Long.toString(process.pid())), kind, sockets))
                    .toList();
            return holders.size() == 1 ? Optional.of(holders.getFirst()) : Optional.empty();
        } catch (IOException | UncheckedIOException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static boolean isHere(ServiceUrl.Host host) throws IOException {
        InetAddress address = InetAddress.getByName(host.bareName());
        return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    }

    private static List<Listener> listeners(int port) throws IOException {
        List<Listener> listeners = new ArrayList<>();
        for (Path table : List.of(PROC.resolve("net/tcp"), PROC.resolve("net/tcp6"))) {
            try (Stream<String> rows = Files.exists(table) ? Files.lines(table) : Stream.empty()) {
                rows.skip(1)
                        .map(row -> row.strip().split(" +"))
                        // They come first, so a crowd's connections need not be read.
                        .takeWhile(row -> row[3].equals(LISTENING))
                        .map(row -> new Listener(
                                Integer.parseInt(row[1].substring(row[1].indexOf(':') + 1), 16),
                                Integer.parseUnsignedInt(row[7]),
                                row[9]))
                        .filter(listener -> listener.port == port)
                        .forEach(listeners::add);
            }
        }
        return listeners;
    }

    private static boolean serves(Path process, Kind kind, List<Listener> sockets) {
        try {
            return Files.readString(process.resolve("comm")).strip().matches(kind.programs) && holds(process, sockets);
        } catch (IOException | DirectoryIteratorException _) {
            return false;
        }
    }

    private static boolean holds(Path process, List<Listener> sockets) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(process.resolve("fd"))) {
            for (Path file : files) {
                String target = Files.readSymbolicLink(file).toString();
                if (sockets.stream().anyMatch(socket -> target.equals("socket:[" + socket.inode + "]"))) {
                    return true;
                }
            }
            return false;
        } catch (AccessDeniedException _) {
            // A packaged service has an account of its own, which hides its files but not who owns the socket.
            Object user = Files.getAttribute(process, "unix:uid");
            return sockets.stream().anyMatch(socket -> user.equals(socket.user));
        }
    }
}
