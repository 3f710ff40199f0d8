package io.seckill.sim;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.Json;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Second;
import io.seckill.sim.report.Summary;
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
        } else if (progress instanceof Progress.Note note) {
            shell.err().println(note.text());
        } else if (progress instanceof Progress.Opened opened) {
            shell.err()
                    .println(
                            opened.warmUp()
                                    ? "Warming up " + opened.label()
                                    : opened.label() + ": " + Summary.of(opened.load()));
        } else if (progress instanceof Progress.Tick tick && !tick.warmUp()) {
            shell.err().println(line(tick.second()));
        } else if (progress instanceof Progress.Finished finished) {
            shell.err().println();
            shell.out().println(Summary.text(finished.simulation()) + "Report: " + finished.page());
        } else if (progress instanceof Progress.Failed failed) {
            shell.err().println("seckill: " + failed.message());
        } else if (progress instanceof Progress.Stopped) {
            shell.err().println("Stopped.");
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
