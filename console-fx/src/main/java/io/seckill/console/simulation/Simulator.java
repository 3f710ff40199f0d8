package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Connection;
import io.seckill.console.work.Loadable;
import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Second;
import io.seckill.model.simulation.Simulation;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** The session's one simulation at a time, whichever screen started it, and the results that the home keeps. */
public final class Simulator implements AutoCloseable {

    /** Where a running simulation stands. {@code seconds} are those of the crowd that is at work now. */
    public record Activity(String note, String saleId, List<Second> seconds, List<Run> measured) {}

    private final Connection connection;
    private final History history;
    private final Loadable<List<Simulation>> kept;
    private final ReadOnlyObjectWrapper<Activity> activity = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper failure = new ReadOnlyStringWrapper("");
    private volatile @Nullable SimulatorProcess process;

    public Simulator(Connection connection, Path home) {
        this.connection = connection;
        history = new History(home);
        kept = new Loadable<>(connection);
    }

    /** Does nothing while one is running. {@code ended} gets the last word, unless the simulator could not be started. */
    public void start(List<String> options, Consumer<Progress> ended) {
        if (process != null) {
            return;
        }
        SimulatorProcess next = new SimulatorProcess();
        process = next;
        failure.set("");
        activity.set(new Activity(tr("Starting…"), "", List.of(), List.of()));
        Consumer<Progress> finish = last -> {
            process = null;
            if (last instanceof Progress.Failed failed) {
                failure.set(failed.message());
            }
            activity.set(null);
            reload();
            ended.accept(last);
        };
        connection.run(
                () -> next.run(
                        connection.client(),
                        history.home(),
                        options,
                        progress -> connection.onFxThread(() -> note(progress))),
                finish,
                cause -> finish.accept(new Progress.Failed(cause.message())));
    }

    public void stop() {
        SimulatorProcess running = process;
        if (running != null) {
            running.stop();
            note(new Progress.Note(tr("Stopping…")));
        }
    }

    /** Blocks until no child process is left. */
    @Override
    public void close() {
        SimulatorProcess running = process;
        if (running != null) {
            running.stopAndWait();
        }
    }

    private void note(Progress progress) {
        Activity now = activity.get();
        activity.set(
                switch (progress) {
                    case Progress.Note(String text) -> new Activity(text, now.saleId(), now.seconds(), now.measured());
                    case Progress.Opened opened -> {
                        String run = Names.ofRun(opened.label(), opened.pipeline());
                        String name = opened.repeats() > 1
                                ? tr("%s, run %s of %s", run, opened.repeat(), opened.repeats())
                                : run;
                        String doing = opened.warmUp() ? tr("Warming up: %s", name) : tr("Measuring: %s", name);
                        yield new Activity(doing, opened.saleId(), List.of(), now.measured());
                    }
                    case Progress.Tick tick ->
                        new Activity(now.note(), now.saleId(), plus(now.seconds(), tick.second()), now.measured());
                    case Progress.Measured(var run) ->
                        new Activity(now.note(), now.saleId(), now.seconds(), plus(now.measured(), run));
                    case Progress.Finished _, Progress.Failed _, Progress.Stopped _ -> now;
                });
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    public void reload() {
        kept.load(() -> {
            try {
                return history.list();
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        });
    }

    public History history() {
        return history;
    }

    /** Newest first. */
    public Loadable<List<Simulation>> kept() {
        return kept;
    }

    /** Null while nothing runs. */
    public ReadOnlyObjectProperty<Activity> activity() {
        return activity.getReadOnlyProperty();
    }

    /** Why the last simulation gave no result; otherwise empty. */
    public ReadOnlyStringProperty failure() {
        return failure.getReadOnlyProperty();
    }
}
