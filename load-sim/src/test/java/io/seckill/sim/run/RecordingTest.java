package io.seckill.sim.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.simulation.Second;
import io.seckill.model.simulation.Simulation.Machine;
import io.seckill.sim.crowd.Reading;
import io.seckill.sim.crowd.Step;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private static final Machine SHARED = new Machine("any", 2, 1024, "Linux", "17", true);
    private static final Machine REMOTE = new Machine("any", 2, 1024, "Linux", "17", false);

    @Test
    void percentilesComeFromTheMergedHistogramsAndNotFromAnAverage() {
        Recording recording = new Recording(List.of(REMOTE, REMOTE));

        Second second =
                recording.add(Map.of(0, reading(Step.BUY, 980, 2, 0, 0.5), 1, reading(Step.BUY, 20, 700, 0, 0.5)));

        assertThat(second.answers()).isEqualTo(1000);
        assertThat(second.p50Ms()).isEqualTo(2);
        assertThat(second.p99Ms()).isEqualTo(700);
    }

    @Test
    void neitherTheLobbyNorWhatWasTurnedAwayIsThroughput() {
        Recording recording = new Recording(List.of(REMOTE));

        recording.add(Map.of(0, reading(Step.PAGE, 50, 1, 0, 0.5)));
        recording.add(Map.of(0, reading(Step.BUY, 30, 1, 70, 0.5)));

        assertThat(recording.rush().answers()).isEqualTo(30);
        assertThat(recording.all().shed()).isEqualTo(70);
        assertThat(recording.requests()).isEqualTo(150);
    }

    @Test
    void gatlingIsTheLimitWhenItsMachineIsFullAndTheServerIsNotTheGreaterConsumer() {
        assertThat(recorded(SHARED, 0.99).generatorBound(400, false)).isTrue();
        assertThat(recorded(SHARED, 0.99).generatorBound(650, false)).isFalse();
        assertThat(recorded(SHARED, 0.99).generatorBound(650, true)).isTrue();
        assertThat(recorded(SHARED, 0.99).generatorBound(750, true)).isFalse();
        assertThat(recorded(SHARED, 0.6).generatorBound(100, true)).isFalse();
        assertThat(recorded(REMOTE, 0.99).generatorBound(5000, true)).isTrue();
    }

    private static Recording recorded(Machine machine, double busy) {
        Recording recording = new Recording(List.of(machine));
        recording.add(Map.of(0, reading(Step.BUY, 100, 1, 0, busy)));
        return recording;
    }

    /** Of a generator that used 700 ms of CPU. */
    private static Reading reading(Step step, int answers, int millis, int shed, double busy) {
        Histogram histogram = new Histogram(3);
        histogram.recordValueWithCount(millis, answers);
        ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
        histogram.encodeIntoCompressedByteBuffer(bytes);
        return new Reading(
                false,
                Map.of(step, new Reading.Answers(bytes.array(), shed, 0)),
                0,
                0,
                0,
                Map.of(),
                null,
                0,
                700,
                busy);
    }
}
