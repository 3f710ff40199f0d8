package io.seckill.sim.generator;

import io.seckill.sim.admin.SimulationException;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The command that starts a generator on this machine. */
public final class GeneratorJvm {
    private static final int FEW_CORES = 4;

    private GeneratorJvm() {}

    /** The first of {@code addresses} is the server's. {@code charts}: a jar to add to our own class path. */
    public static ProcessBuilder command(List<URI> addresses, Path folder, Optional<Path> charts) throws IOException {
        Files.createDirectories(folder);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-XX:+UseParallelGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+DisplayVMOutputToStderr",
                "-Xms512m",
                "-XX:MaxRAMPercentage=50",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dio.netty.leakDetection.level=disabled",
                // Gatling calls home in three ways. Its version check has no switch, so it is given no name to resolve.
                "-Dgatling.data.enableAnalytics=false",
                "-Dgatling.http.warmUpUrl=",
                "-Djdk.net.hosts.file=" + Files.write(folder.resolve("hosts"), hosts(addresses)),
                "-Djava.util.prefs.userRoot=" + folder));
        if (Runtime.getRuntime().availableProcessors() <= FEW_CORES) {
            // The optimising compiler would take a core from whichever pipeline is measured first.
            command.add("-XX:TieredStopAtLevel=1");
        }
        String flags = System.getenv("SECKILL_GATLING_OPTS");
        if (flags != null && !flags.isBlank()) {
            command.addAll(List.of(flags.strip().split("\\s+")));
        }
        command.addAll(List.of(Generator.class.getName(), addresses.getFirst().toString(), folder.toString()));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("SECKILL_"));
        // Too long for a command line on Windows.
        builder.environment()
                .put(
                        "CLASSPATH",
                        System.getProperty("java.class.path")
                                + charts.map(jar -> File.pathSeparator + jar).orElse(""));
        return builder;
    }

    /** Only localhost, this machine and the shop. */
    static List<String> hosts(List<URI> addresses) {
        List<String> lines = new ArrayList<>();
        for (String host : addresses.stream().map(URI::getHost).distinct().toList()) {
            try {
                for (InetAddress address : InetAddress.getAllByName(host)) {
                    lines.add(address.getHostAddress() + " " + host);
                }
            } catch (UnknownHostException e) {
                throw new SimulationException("Cannot find the address of " + host + ".");
            }
        }
        lines.add("127.0.0.1 localhost");
        try {
            lines.add("127.0.0.1 " + InetAddress.getLocalHost().getHostName());
        } catch (UnknownHostException e) {
            // A machine that cannot resolve its own name does as well without the line.
        }
        return lines;
    }
}
