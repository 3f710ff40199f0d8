package io.seckill.sim.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Run;
import io.seckill.sim.crowd.Loads;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForecasterTest {
    private final Forecaster forecaster = new Forecaster(
            "sale",
            new Trial("", Pipeline.BATCHED, Allocation.FIRST_COME, 600, Loads.expected(1000, 100, CaptchaKind.POW)));

    @Test
    void headroomIsTheLargestCrowdThatHeld() {
        Forecast forecast = conclude(run(1000, 50, 0, 0.3), run(2000, 400, 0, 0.4), run(4000, 3000, 0, 0.5));

        assertThat(forecast.verdict()).isEqualTo(Forecast.Verdict.HOLDS);
        assertThat(forecast.headroom()).isEqualTo(2);
        assertThat(forecast.firstToRunOut()).isEqualTo("Storing orders in MySQL");
        assertThat(forecast.peakCheckoutsPerSecond()).isEqualTo(100);
    }

    @Test
    void aSaleFailsWhenItTurnsShoppersAwayWhileTheGeneratorHasCpuToSpare() {
        Forecast forecast = conclude(run(1000, 50, 200, 0.5), run(500, 50, 0, 0.3));

        assertThat(forecast.verdict()).isEqualTo(Forecast.Verdict.FAILS);
        assertThat(forecast.headroom()).isEqualTo(0.5);
        assertThat(forecast.explanation()).contains("200 of 4,000 requests were turned away");
    }

    @Test
    void aStarvedGeneratorProvesNothingAgainstTheServer() {
        Forecast forecast = conclude(run(1000, 3000, 0, 0.99));

        assertThat(forecast.verdict()).isEqualTo(Forecast.Verdict.INCONCLUSIVE);
        assertThat(forecast.headroom()).isZero();
        assertThat(forecast.firstToRunOut()).isEqualTo(Goal.GENERATOR_CPU);
    }

    private Forecast conclude(Run... runs) {
        return forecaster.conclude(new Goal(1000), List.of(runs));
    }

    private static Run run(int shoppers, int p99Ms, int shed, double generatorCpu) {
        return new Run(
                shoppers + " shoppers",
                Pipeline.BATCHED,
                Loads.expected(shoppers, 100, CaptchaKind.POW),
                4L * shoppers,
                10,
                400,
                1,
                p99Ms,
                p99Ms,
                100,
                100,
                1.0,
                10,
                null,
                null,
                10,
                shed,
                0,
                0,
                0,
                true,
                List.of(),
                null,
                null,
                null,
                false,
                shoppers / 10,
                List.of(
                        new Run.Resource("Storing orders in MySQL", 1),
                        new Run.Resource(Goal.GENERATOR_CPU, generatorCpu)),
                List.of(),
                List.of(),
                List.of(),
                null);
    }
}
