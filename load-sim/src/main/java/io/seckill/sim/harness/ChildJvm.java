package io.seckill.sim.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.client.HttpConnection;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A server in a JVM of its own, with the flags of this one: the launcher gives it a node's. */
public final class ChildJvm {
    /** From the launcher. A test has the server on its own class path. */
    private static final String SERVER_CLASS_PATH =
            System.getProperty("seckill.server.classpath", System.getProperty("java.class.path"));

    private static final int START_LIMIT_SECONDS = 180;
    private static final int STOP_LIMIT_SECONDS = 30;
    private static final int POLL_MILLIS = 20;

    private final Process process;
    private final int port;
    private final Path log;

    private ChildJvm(Process process, int port, Path log) {
        this.process = process;
        this.port = port;
        this.log = log;
    }

    /** Runs one of the server's commands, such as {@code serve}, with any further JVM flags. */
    public static ChildJvm seckill(
            List<String> flags, List<String> words, Map<String, String> settings, int port, Path log)
            throws IOException {
        List<String> arguments = new ArrayList<>(flags);
        arguments.addAll(List.of("-cp", SERVER_CLASS_PATH, "io.seckill.server.cli.Main"));
        arguments.addAll(words);
        return launch(arguments, settings, port, log);
    }

    /** Runs a server of our own on the node's very libraries. Its arguments are the port and these files. */
    public static ChildJvm besideNode(Class<?> main, int port, Path log, Path... files) throws IOException {
        Path own = Path.of(URI.create(
                main.getProtectionDomain().getCodeSource().getLocation().toString()));
        String classPath = SERVER_CLASS_PATH + File.pathSeparator + own;
        List<String> arguments = new ArrayList<>(List.of("-cp", classPath, main.getName(), Integer.toString(port)));
        Stream.of(files).map(Path::toString).forEach(arguments::add);
        return launch(arguments, Map.of(), port, log);
    }

    private static ChildJvm launch(List<String> arguments, Map<String, String> settings, int port, Path log)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(tool("java")));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().keySet().removeIf(name -> name.startsWith("SECKILL_"));
        builder.environment().putAll(settings);
        return new ChildJvm(builder.start(), port, log);
    }

    public void awaitReady() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_LIMIT_SECONDS);
        while (!isReady()) {
            requireAlive();
            if (System.nanoTime() - deadline > 0) {
                throw new HarnessFailure("A server was not ready in time. Its log:\n" + Files.readString(log));
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private boolean isReady() {
        try (HttpConnection connection = new HttpConnection(port)) {
            connection.send("GET /health/ready HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
            return connection.receive().status() == 200;
        } catch (IOException notYet) {
            return false;
        }
    }

    public void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw new HarnessFailure(
                    "A server stopped with exit code " + process.exitValue() + ". Its log:\n" + Files.readString(log));
        }
    }

    /** For a command that ends by itself. */
    public void awaitSuccess() throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new HarnessFailure("A command failed. Its log:\n" + Files.readString(log));
        }
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    /** Runs a {@code jcmd} command in this JVM and returns what it printed. */
    public String diagnose(String... words) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(tool("jcmd"), Long.toString(pid())));
        command.addAll(List.of(words));
        return run(command);
    }

    public void stop() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_LIMIT_SECONDS, TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
    }

    /** Runs any program to its end and returns its output. */
    public static String run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new HarnessFailure(command.get(0) + " failed: " + output.strip());
        }
        return output;
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
