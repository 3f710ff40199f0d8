package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.defence.Shedding;
import org.junit.jupiter.api.Test;

class LagGaugeTest {
    private final LagGauge gauge = new LagGauge();

    private Shedding after(int ticks, long lagMillis, int requests) {
        for (int i = 0; i < ticks; i++) {
            gauge.tick(lagMillis, requests, 200);
        }
        return gauge.shedding();
    }

    @Test
    void aColdLoopShedsNothing() {
        assertThat(after(20, 2000, 250)).isEqualTo(Shedding.NOTHING);
    }

    @Test
    void pausesShedNothingHoweverLong() {
        for (int i = 0; i < 10; i++) {
            after(1, 0, 10_000);
            assertThat(after(4, 30_000, 10_000)).isEqualTo(Shedding.NOTHING);
        }
    }

    @Test
    void aLoopThatIsStarvedByOtherProcessesShedsNothing() {
        after(1, 0, 10_000);

        assertThat(after(100, 900, 3)).isEqualTo(Shedding.NOTHING);
    }

    @Test
    void lastingLagClimbsStepByStepAndItsEndComesDownWithinASecond() {
        after(1, 0, 10_000);

        assertThat(after(5, 250, 1000)).isEqualTo(Shedding.REHEARSALS);
        assertThat(after(5, 250, 1000)).isEqualTo(Shedding.BROWSING);
        assertThat(after(500, 250, 1000)).isEqualTo(Shedding.ENTRANTS);
        assertThat(after(4, 5, 1000)).isEqualTo(Shedding.BROWSING);
        assertThat(after(8, 5, 1000)).isEqualTo(Shedding.NOTHING);
    }
}
