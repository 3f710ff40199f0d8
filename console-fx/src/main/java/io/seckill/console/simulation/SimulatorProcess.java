package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ApiException;
import io.seckill.model.simulation.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of the simulator. Its standard input carries fresh access tokens, and its end is the order to stop: that works
 * on every system, and also when the console is killed.
 */
final class SimulatorProcess {
    static final String CLASS_PATH = "seckill.simulate.classpath";
    private static final int CLEAN_UP_SECONDS = 20;
    private static final int TOKEN_SECONDS = 60;
    private static final int MAX_NOISE_LINES = 5;

    private final CompletableFuture<Optional<Process>> started = new CompletableFuture<>();
    private volatile boolean stopping;

    /** Blocks until the child has ended, and gives its last word. */
    Progress run(AdminClient client, Path home, List<String> options, Consumer<Progress> listener) throws IOException {
        Process process;
        try {
            process = launch(client, home, options);
            started.complete(Optional.of(process));
        } finally {
            started.complete(Optional.empty());
        }
        Thread.ofVirtual().name("simulator-tokens").start(() -> renewTokens(client, process));
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            return read(lines, listener);
        } finally {
            stopAndWait();
        }
    }

    /** Returns at once. The child ends Gatling, deletes its rehearsal and exits. */
    void stop() {
        stopping = true;
        var _ = started.thenAcceptAsync(child -> child.ifPresent(SimulatorProcess::closeInput));
    }

    /** A child that does not end in time is killed, with all that it started. */
    void stopAndWait() {
        stop();
        started.join().ifPresent(process -> {
            List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
            process.onExit()
                    .completeOnTimeout(process, CLEAN_UP_SECONDS, TimeUnit.SECONDS)
                    .join();
            family.addAll(process.descendants().toList());
            family.add(process.toHandle());
            family.forEach(ProcessHandle::destroyForcibly);
        });
    }

    private static Process launch(AdminClient client, Path home, List<String> options) throws IOException {
        String classPath = System.getProperty(CLASS_PATH);
        if (classPath == null) {
            throw new IOException(tr(
                    "The simulator was not found. Start the console with ./seckill console, or set %s.", CLASS_PATH));
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                "io.seckill.sim.Main",
                "--home",
                home.toString(),
                "--url",
                client.server().toString(),
                "--supervised"));
        command.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("SECKILL_ADMIN_TOKEN", client.accessToken());
        return builder.start();
    }

    private Progress read(BufferedReader lines, Consumer<Progress> listener) throws IOException {
        Deque<String> noise = new ArrayDeque<>();
        Progress last = null;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Progress progress = parse(line);
            if (progress instanceof Progress.Finished
                    || progress instanceof Progress.Failed
                    || progress instanceof Progress.Stopped) {
                last = progress;
            } else if (progress != null) {
                listener.accept(progress);
            } else if (noise.size() < MAX_NOISE_LINES) {
                noise.add(line);
            }
        }
        return requireNonNullElse(
                last,
                stopping
                        ? new Progress.Stopped()
                        : new Progress.Failed(
                                tr("The simulator ended without a result. %s", String.join("\n", noise))));
    }

    /** Null for anything else that the child's JVM prints. */
    private static @Nullable Progress parse(String line) {
        try {
            return Json.read(line, Progress.class);
        } catch (UncheckedIOException notProgress) {
            return null;
        }
    }

    private static void renewTokens(AdminClient client, Process process) {
        try {
            while (!process.waitFor(TOKEN_SECONDS, TimeUnit.SECONDS)) {
                try {
                    process.getOutputStream().write((client.accessToken() + "\n").getBytes(UTF_8));
                    process.getOutputStream().flush();
                } catch (UncheckedIOException | ApiException busy) {
                    // The last token outlives several tries.
                }
            }
        } catch (IOException | InterruptedException ended) {
            // The child has been told to stop, and needs no more.
        }
    }

    private static void closeInput(Process process) {
        try {
            process.getOutputStream().close();
        } catch (IOException gone) {
            // A child that has closed its end has ended by itself.
        }
    }
}
