package io.seckill.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.admin.Stop;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One call of the command line, in this JVM. Its generators are real child JVMs. */
record Command(int status, List<Progress> events, String out, String err) {

    /** {@code watcher}: is called on the command's own thread, so the simulation waits for it. */
    static Command run(Map<String, String> environment, List<String> arguments, Consumer<Progress> watcher) {
        List<Progress> events = new ArrayList<>();
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        PrintWriter lines = new PrintWriter(out) {
            @Override
            public void println(String line) {
                super.println(line);
                if (line.startsWith("{")) {
                    Progress event = Json.read(line, Progress.class);
                    events.add(event);
                    watcher.accept(event);
                }
            }
        };
        Shell shell = new Shell(environment, InputStream.nullInputStream(), lines, new PrintWriter(err), new Stop());
        return new Command(Main.run(shell, arguments.toArray(String[]::new)), events, out.toString(), err.toString());
    }

    Progress.Finished finished() {
        assertThat(events).as(err).last().isInstanceOf(Progress.Finished.class);
        return (Progress.Finished) events.getLast();
    }

    Simulation simulation() {
        return finished().simulation();
    }
}
