package io.seckill.db.local;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One supervised server process. While it is wanted, {@link #reviveIfDead} starts it again on the same port. */
final class Child {
    private static final Logger LOG = LoggerFactory.getLogger(Child.class);
    // Generous, because recovery after a crash replays a log whose size we do not know.
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
    private static final Duration STABLE_AFTER = Duration.ofSeconds(10);
    private static final int MAX_BACKOFF_SECONDS = 5;
    private static final int POLL_MILLIS = 50;
    private static final int LOG_TAIL_BYTES = 2_000;

    private final Recipe recipe;
    private final List<String> commandPrefix;
    private final Path folder;
    private final Path log;
    private final PidFile pidFile;

    private @Nullable Process process;
    private @Nullable ProcessBuilder command;
    private boolean wanted;
    private boolean retired;
    private long launchedNanos;
    private int earlyDeaths;

    Child(Home home, Recipe recipe, List<String> commandPrefix) throws IOException {
        this.recipe = recipe;
        this.commandPrefix = commandPrefix;
        folder = home.folder(recipe.name());
        log = home.log(recipe.name());
        pidFile = new PidFile(home, recipe.name());
    }

    /** Starts the process unless it runs, and returns once it answers. */
    void start() throws IOException, InterruptedException {
        ProcessBuilder prepared = recipe.prepare().directory(folder.toFile());
        List<String> words = new ArrayList<>(commandPrefix);
        words.addAll(prepared.command());
        Process started = ensureRunning(prepared.command(words));
        boolean settled = await(() -> !started.isAlive() || recipe.answers(), START_LIMIT);
        if (!started.isAlive()) {
            throw failure(recipe.name() + " stopped with exit code " + started.exitValue() + " while starting", log);
        }
        if (!settled) {
            throw failure(recipe.name() + " did not answer within " + START_LIMIT.toMinutes() + " minutes", log);
        }
        synchronized (this) {
            wanted = started.equals(process);
        }
    }

    private synchronized Process ensureRunning(ProcessBuilder builder) throws IOException {
        if (retired) {
            throw new LocalServicesException("The local services have been stopped.");
        }
        if (process != null && process.isAlive()) {
            return process;
        }
        command = builder;
        launchedNanos = System.nanoTime();
        Process launched = launch(builder, log);
        process = launched;
        pidFile.write(launched.toHandle());
        return launched;
    }

    /** A process that keeps dying soon after its start is given a growing pause. */
    synchronized void reviveIfDead() {
        if (!wanted || command == null || process == null || process.isAlive()) {
            return;
        }
        Duration sinceLaunch = Duration.ofNanos(System.nanoTime() - launchedNanos);
        if (sinceLaunch.toSeconds() < Math.min(earlyDeaths, MAX_BACKOFF_SECONDS)) {
            return;
        }
        earlyDeaths = sinceLaunch.compareTo(STABLE_AFTER) < 0 ? earlyDeaths + 1 : 0;
        LOG.warn("{} stopped with exit code {}; starting it again. Its log is {}", name(), process.exitValue(), log);
        try {
            ensureRunning(command);
        } catch (IOException e) {
            LOG.error("{} could not be started again: {}", name(), e.getMessage());
        }
    }

    String name() {
        return recipe.name();
    }

    synchronized long pid() {
        if (process == null) {
            throw new LocalServicesException(name() + " is stopped.");
        }
        return process.pid();
    }

    /** Ends the process, which then stays down until {@link #start}. */
    void stop(boolean gracefully) throws IOException, InterruptedException {
        Process running;
        synchronized (this) {
            wanted = false;
            running = process;
            process = null;
        }
        if (running != null) {
            end(running.toHandle(), gracefully);
            running.waitFor();
            pidFile.delete();
        }
    }

    /** Refuses every later start, so that a start in progress cannot outlive the final stop. */
    synchronized void retire() {
        retired = true;
        wanted = false;
    }

    static void end(ProcessHandle process, boolean gracefully) throws InterruptedException {
        if (gracefully) {
            process.destroy();
            await(() -> isGone(process), STOP_LIMIT);
        }
        if (!isGone(process)) {
            process.destroyForcibly();
            await(() -> isGone(process), STOP_LIMIT);
        }
    }

    // An orphan stays a zombie where nothing reaps it, as in many containers. A zombie is alive but has no command.
    private static boolean isGone(ProcessHandle process) {
        return !process.isAlive() || process.info().command().isEmpty();
    }

    static boolean await(BooleanSupplier condition, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(POLL_MILLIS);
        }
        return true;
    }

    static Process launch(ProcessBuilder builder, Path log) throws IOException {
        return builder.redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    static LocalServicesException failure(String what, Path log) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(file.length(), LOG_TAIL_BYTES)];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return new LocalServicesException(
                    what + ". The end of " + log + ":\n" + new String(tail, StandardCharsets.UTF_8).strip());
        }
    }
}
