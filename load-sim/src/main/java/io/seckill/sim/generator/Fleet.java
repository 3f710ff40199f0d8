package io.seckill.sim.generator;

import io.seckill.model.simulation.Simulation;
import io.seckill.sim.admin.Stop;
import io.seckill.sim.crowd.Assignment;
import io.seckill.sim.crowd.Reading;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The generators of one simulation, kept in step. Each takes an equal share of every crowd. */
public final class Fleet implements AutoCloseable {
    private final List<GeneratorProcess> generators = new ArrayList<>();
    private final List<Message.Hello> hellos = new ArrayList<>();
    private final List<Integer> running = new ArrayList<>();
    private final Stop stop;
    private boolean drawsReports;
    private String token = "";

    /**
     * The generators to start.
     *
     * @param local how many to start on this machine
     * @param commands shell commands that each run {@code seckill simulate} somewhere
     */
    public record Plan(int local, List<String> commands) {
        public int size() {
            return local + commands.size();
        }
    }

    public Fleet(Stop stop) {
        this.stop = stop;
    }

    /**
     * Returns when every generator has answered.
     *
     * @param addresses the server's, and any other that the crowd calls
     * @param libraries where a fetched module is kept from one simulation to the next
     */
    public void start(Plan plan, List<URI> addresses, Path folder, Path libraries, Consumer<String> notes)
            throws IOException {
        Charts charts = plan.local() > 0 ? Charts.find(libraries, notes) : new Charts(false, Optional.empty());
        drawsReports = charts.available();
        for (int i = 0; i < plan.size(); i++) {
            ProcessBuilder command = i < plan.local()
                    ? GeneratorJvm.command(addresses, folder.resolve(folderOf(i)), charts.fetched())
                    : elsewhere(plan.commands().get(i - plan.local()), addresses);
            generators.add(new GeneratorProcess(command, folder.resolve(folderOf(i) + ".log"), stop));
        }
        generators.forEach(generator -> hellos.add(generator.await(Message.Hello.class)));
    }

    private static ProcessBuilder elsewhere(String command, List<URI> addresses) {
        List<String> words = new ArrayList<>(List.of("sh", "-c", command + " \"$@\"", "sh", "generate"));
        addresses.forEach(address -> words.add(address.resolve("/").toString()));
        return new ProcessBuilder(words);
    }

    /** The name of a local generator's folder. */
    public static String folderOf(int index) {
        return "gatling-" + (index + 1);
    }

    public int size() {
        return generators.size();
    }

    public List<Simulation.Machine> machines() {
        return hellos.stream().map(Message.Hello::machine).toList();
    }

    /** How many connections the generators can have open, in equal shares. */
    public int maxConnections() {
        return size()
                * hellos.stream().mapToInt(Message.Hello::maxConnections).min().orElseThrow();
    }

    public void useToken(String current) {
        if (!current.equals(token)) {
            token = current;
            generators.forEach(generator -> generator.send(new Message.Token(current)));
        }
    }

    /** Returns when every generator has its shoppers and waits for {@link #go}. */
    public void prepare(String name, IntFunction<Assignment> shares) {
        for (int i = 0; i < size(); i++) {
            generators.get(i).send(new Message.Prepare(shares.apply(i), name));
        }
        generators.forEach(generator -> generator.await(Message.Ready.class));
    }

    public void go() {
        for (int i = 0; i < size(); i++) {
            generators.get(i).send(new Message.Go());
            running.add(i);
        }
    }

    public boolean isRunning() {
        return !running.isEmpty();
    }

    /** The next second's readings of the generators that are still running, by their index. */
    public Map<Integer, Reading> nextSecond() {
        Map<Integer, Reading> readings = new HashMap<>();
        for (Integer index : List.copyOf(running)) {
            Reading reading = generators.get(index).await(Message.Tick.class).reading();
            readings.put(index, reading);
            if (reading.last()) {
                running.remove(/* element */ index);
            }
        }
        return readings;
    }

    /** Waits for Gatling to wind up the run. */
    public void finish() {
        generators.forEach(generator -> generator.await(Message.Done.class));
    }

    public boolean drawsReports() {
        return drawsReports;
    }

    /** Gatling's report of the first generator's share of a run, relative to the simulation's folder. */
    public @Nullable String drawReport(String name) {
        if (!drawsReports) {
            return null;
        }
        generators.get(0).send(new Message.Draw(name));
        String page = generators.get(0).await(Message.Drawn.class).page();
        return page == null ? null : folderOf(0) + "/" + page;
    }

    @Override
    public void close() {
        generators.forEach(GeneratorProcess::close);
    }
}
