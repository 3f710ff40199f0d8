package io.seckill.sim.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Scenario;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.report.Summary;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepeatsTest {
    @Test
    void theMedianStandsForTheRunsAndHidesNoFaultOfAnother() {
        Repeats repeats = new Repeats(3);
        repeats.add(run("cached", 300, 0), () -> "fast");
        repeats.add(run("cached", 100, 2), () -> "slow");
        repeats.add(run("cached", 120, 0), () -> "middle");

        Run typical = repeats.typical();

        assertThat(typical.qps()).isEqualTo(120);
        assertThat(typical.gatlingReport()).isEqualTo("middle");
        assertThat(typical.spread().qps()).isEqualTo(new Run.Range(100, 300));
        assertThat(typical.spread().ceilingQps()).isEqualTo(new Run.Range(200, 600));
        assertThat(typical.oversold()).isEqualTo(2);
        assertThat(typical.booksAreRight()).isFalse();
    }

    @Test
    void spreadsThatOverlapAreNoDifferenceAndEachStepIsHeldToTheOneThatItBuildsOn() {
        String text = report(
                repeated("database", 90, 100, 130),
                repeated("optimistic", 40, 50, 60),
                repeated("cached", 110, 120, 140),
                repeated("queued", 200, 240, 250));

        assertThat(text)
                .contains(
                        "optimistic 50 40-60 0.50x ~100 80-120 0.50x",
                        "cached 120 110-140 no difference ~240 220-280 no difference",
                        "cached database no difference no difference",
                        "queued cached 2.0x 2.0x",
                        "left out of CPU and the ceiling: Redis, RabbitMQ.");
    }

    @Test
    void aResultThatWasKeptWithNoSpreadAndNoCeilingIsStillShown() {
        String kept = """
                {"label": "%s", "pipeline": "%<s", "qps": %d, "speedUp": %s, "serverCpuMsPer1000": 35, "groups": []}""";
        List<Run> runs = List.of(
                Json.read(kept.formatted("database", 100, "1.0"), Run.class),
                Json.read(kept.formatted("batched", 500, "5.0"), Run.class));

        assertThat(report(runs))
                .contains("batched 500 5.0x - -", "35.0 35.0 unseen unseen unseen", "A single run has no spread");
    }

    private static String report(Run... runs) {
        return report(
                Stream.of(runs).map(run -> run.beside(runs[0], run.label())).toList());
    }

    private static String report(List<Run> runs) {
        Simulation simulation = new Simulation(
                "id",
                Instant.EPOCH,
                "server",
                null,
                Scenario.SHOPPING,
                List.of(),
                runs,
                null,
                null,
                List.of(),
                List.of());
        return Summary.text(simulation).replaceAll(" +", " ");
    }

    private static Run repeated(String pipeline, int... rates) {
        Repeats repeats = new Repeats(rates.length);
        for (int qps : rates) {
            repeats.add(run(pipeline, qps, 0), () -> null);
        }
        return repeats.typical();
    }

    private static Run run(String pipeline, int qps, int oversold) {
        return Json.read("""
                {"label": "%s", "pipeline": "%<s", "qps": %d, "oversold": %d, "balanced": true, "problems": [], "groups": [],
                 "cpu": {"servicesMsPer1000": [{"service": "mysql", "ms": 5}], "cores": 2, "ceilingQps": %d}}
                """.formatted(pipeline, qps, oversold, 2 * qps), Run.class);
    }
}
