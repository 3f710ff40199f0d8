package io.seckill.sim;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.Json;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Second;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.report.Summary;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.Consumer;

/** Shows progress as JSON lines for a program, or to a person, who gets only the result on standard output. */
final class Display implements Consumer<Progress> {
    enum Format {
        TEXT,
        JSON
    }

    private final Shell shell;
    private final boolean json;

    Display(Shell shell, boolean json) {
        this.shell = shell;
        this.json = json;
    }

    @Override
    public synchronized void accept(Progress progress) {
        if (json) {
            shell.out().println(Json.text(progress));
            return;
        }
        PrintWriter err = shell.err();
        switch (progress) {
            case Progress.Note(String text) -> err.println(text);
            case Progress.Opened opened when opened.warmUp() -> err.println("Warming up " + opened.label());
            case Progress.Opened opened ->
                err.println(opened.label()
                        + (opened.repeats() > 1 ? ", run " + opened.repeat() + " of " + opened.repeats() : "") + ": "
                        + Summary.of(opened.load()));
            case Progress.Tick tick when !tick.warmUp() -> err.println(line(tick.second()));
            case Progress.Tick _, Progress.Measured _ -> {}
            case Progress.Finished(Simulation simulation, String page) -> {
                err.println();
                shell.out().println(Summary.text(simulation) + "Report: " + page);
            }
            case Progress.Failed(String message) -> err.println("seckill: " + message);
            case Progress.Stopped() -> err.println("Stopped.");
        }
    }

    private static String line(Second second) {
        return String.format(
                Locale.ROOT,
                "%5d s %9s answers %7s won %6s turned away %6s errors   p99 %s ms",
                second.second(),
                count(second.answers()),
                count(second.won()),
                count(second.shed()),
                count(second.errors()),
                count(second.p99Ms()));
    }
}
