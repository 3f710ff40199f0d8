package io.seckill.sim.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Json;
import io.seckill.sim.admin.SimulationException;
import io.seckill.sim.admin.Stop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A generator as its parent sees it. */
public final class GeneratorProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final Process process;
    private final Path log;
    private final Stop stop;
    private final Writer commands;
    private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();

    public GeneratorProcess(ProcessBuilder command, Path log, Stop stop) throws IOException {
        this.log = log;
        this.stop = stop;
        process = command.redirectError(log.toFile()).start();
        commands = process.outputWriter(UTF_8);
        Thread.ofPlatform().name("generator").daemon().start(this::read);
    }

    public void send(Message message) {
        try {
            commands.write(Json.text(message) + "\n");
            commands.flush();
        } catch (IOException e) {
            // It has ended, which the next wait for an answer reports with the cause.
        }
    }

    public <T extends Message> T await(Class<T> expected) {
        try {
            for (long deadline = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() - deadline < 0; ) {
                stop.heed();
                Message answer = answers.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
                if (expected.isInstance(answer)) {
                    return expected.cast(answer);
                } else if (answer != null) {
                    // Ctrl-C reaches the generator as well, and perhaps sooner.
                    stop.pause(Duration.ofSeconds(1));
                    throw broke(answer instanceof Message.Broke broke ? broke.cause() : "It answered out of turn");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Stop.Requested();
        }
        throw broke("It has been silent for " + PATIENCE.toMinutes() + " minutes");
    }

    private SimulationException broke(String cause) {
        return new SimulationException("A load generator failed. " + cause + ". Its log is " + log);
    }

    private void read() {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            // A login banner or a JVM's warning can come down the same pipe.
            lines.lines()
                    .filter(line -> line.startsWith("{"))
                    .forEach(line -> answers.add(Json.read(line, Message.class)));
            answers.add(new Message.Broke("It ended with status " + process.waitFor()));
        } catch (IOException | UncheckedIOException | InterruptedException e) {
            answers.add(new Message.Broke("Its output cannot be read; is it the same version of Seckill?"));
        }
    }

    /** The end of its input ends a generator, also one on another machine. */
    @Override
    public void close() {
        try {
            commands.close();
            process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (IOException e) {
            // It has ended already.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
