package io.seckill.sim.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gatling.app.Gatling$;
import io.seckill.model.Json;
import io.seckill.sim.crowd.Crowd;
import io.seckill.sim.crowd.Stage;
import io.seckill.sim.scenario.CrowdSimulation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The main class of a generator's JVM. It runs one Gatling simulation after another, so that Gatling is as warm for
 * the last pipeline as for the first, and ends when its standard input does.
 */
public final class Generator {
    private final PrintStream parent;
    private final Path folder;
    private final BlockingQueue<Message> commands = new LinkedBlockingQueue<>();
    private volatile String token = "";

    private Generator(PrintStream parent, Path folder) {
        this.parent = parent;
        this.folder = folder;
    }

    /** Takes the server's URL and a folder to write in. */
    public static void main(String[] arguments) {
        Generator generator = new Generator(System.out, Path.of(arguments[1]));
        // Gatling prints as it pleases, and standard output is our line to the parent.
        System.setOut(System.err);
        new Thread(generator::listen, "parent").start();
        try {
            generator.send(Hardware.describe(URI.create(arguments[0])));
            generator.serve();
        } catch (Throwable failure) {
            failure.printStackTrace();
            generator.send(new Message.Broke(failure.toString()));
        }
        Runtime.getRuntime().halt(1);
    }

    private void listen() {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Message message = Json.read(line, Message.class);
                if (message instanceof Message.Token(String fresh)) {
                    token = fresh;
                } else {
                    commands.add(message);
                }
            }
        } catch (IOException | RuntimeException e) {
            send(new Message.Broke("Cannot read its orders; are both sides the same version of Seckill?"));
        }
        Runtime.getRuntime().halt(0);
    }

    private void serve() throws InterruptedException, IOException {
        while (true) {
            Message command = commands.take();
            if (command instanceof Message.Prepare run) {
                simulate(run);
                send(new Message.Done());
            } else if (command instanceof Message.Draw(String name)) {
                send(new Message.Drawn(draw(name)));
            }
        }
    }

    private void simulate(Message.Prepare run) {
        Stage stage = new DirectedStage(new Crowd(run.assignment(), () -> token));
        String simulation = CrowdSimulation.castOn(stage).getName();
        int status = gatling("-s", simulation, "-rf", folder.resolve(run.name()).toString(), "-nr");
        if (status != 0) {
            throw new IllegalStateException("Gatling ended with status " + status);
        }
    }

    private @Nullable String draw(String name) throws IOException {
        Path results = folder.resolve(name);
        Path run;
        try (Stream<Path> runs = Files.list(results)) {
            run = runs.findFirst().orElseThrow();
        }
        try {
            gatling("-ro", run.getFileName().toString(), "-rf", results.toString());
        } catch (RuntimeException e) {
            System.err.println("Gatling could not draw its report: " + e);
        }
        Path page = run.resolve("index.html");
        return Files.exists(page) ? name + "/" + run.getFileName() + "/" + page.getFileName() : null;
    }

    /** What Gatling's own main method calls, without the exit that follows there. */
    private static int gatling(String... arguments) {
        return Gatling$.MODULE$.fromArgs(arguments);
    }

    private synchronized void send(Message message) {
        parent.writeBytes((Json.text(message) + "\n").getBytes(UTF_8));
        parent.flush();
    }

    /** Starts on the parent's word, and tells it the readings. */
    private final class DirectedStage implements Stage {
        private final Crowd crowd;
        private final CountDownLatch gone = new CountDownLatch(1);
        private final Thread ticker = new Thread(this::tick, "ticker");

        DirectedStage(Crowd crowd) {
            this.crowd = crowd;
        }

        @Override
        public Crowd crowd() {
            return crowd;
        }

        @Override
        public void before() {
            // The garbage of the download would otherwise be collected in the middle of the rush.
            System.gc();
            send(new Message.Ready());
            try {
                commands.take();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            crowd.start();
            ticker.start();
        }

        @Override
        public void after() {
            gone.countDown();
            try {
                ticker.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        private void tick() {
            try {
                boolean last = false;
                for (long due = System.nanoTime(); !last; ) {
                    due += TimeUnit.SECONDS.toNanos(1);
                    last = gone.await(due - System.nanoTime(), TimeUnit.NANOSECONDS);
                    send(new Message.Tick(crowd.meter().read(last)));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
