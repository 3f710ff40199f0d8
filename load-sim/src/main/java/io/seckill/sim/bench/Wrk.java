package io.seckill.sim.bench;

import io.seckill.model.Json;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs wrk with the one script that every server gets. */
final class Wrk {
    static final int CONNECTIONS = 256;

    private final Path script;

    /** What to do at the end of the requests. */
    enum Order {
        ONCE,
        REPEAT
    }

    /** {@code answers} is keyed by status, followed in a refusal by its code, as in {@code 409 sold_out}. */
    record Result(
            long startedAtMillis,
            double seconds,
            double p99Millis,
            long socketErrors,
            double cpuSeconds,
            Map<String, Long> answers) {

        long count(String kind) {
            return answers.getOrDefault(kind, 0L);
        }

        /** Only a success or "sold out" is throughput. Any other answer means that the work was not done. */
        double perSecond() {
            return (count("200") + count("201") + count("202") + count("409 sold_out")) / seconds;
        }

        String describe() {
            String kinds = new TreeMap<>(answers)
                    .entrySet().stream()
                            .map(kind -> Figure.number((double) kind.getValue()) + " x " + kind.getKey())
                            .collect(Collectors.joining(", "));
            return Figure.number(Math.rint(perSecond())) + " answers/s, p99 " + Figure.number(p99Millis) + " ms ("
                    + kinds + (socketErrors == 0 ? "" : "; " + socketErrors + " socket errors") + ")";
        }
    }

    Wrk(Path folder) throws IOException {
        script = folder.resolve("wrk.lua");
        try (InputStream source = Objects.requireNonNull(Wrk.class.getResourceAsStream("wrk.lua"))) {
            Files.copy(source, script);
        }
    }

    static double medianRate(List<Result> runs) {
        return Figure.median(runs, Result::perSecond);
    }

    Result drive(int port, Requests requests, Order order, int seconds) throws IOException, InterruptedException {
        String output = ChildJvm.run(List.of(
                "wrk",
                "--threads=1",
                "--connections=" + CONNECTIONS,
                "--duration=" + seconds + "s",
                // Slower answers are left out of wrk's percentiles.
                "--timeout=30s",
                "--script=" + script,
                "http://127.0.0.1:" + port,
                "--",
                requests.file().toString(),
                Json.name(order)));
        return output.lines()
                .filter(line -> line.startsWith("{"))
                .map(line -> Json.read(line, Result.class))
                .findFirst()
                .orElseThrow(() -> new HarnessFailure("wrk gave no result: " + output.strip()));
    }
}
