package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BucketsTest {
    private static final long SECOND = 1_000_000_000L;

    private final Buckets buckets = new Buckets(1 << 16, 0);

    private long granted(Buckets.Shape shape, long key, int tries, long nowNanos) {
        return IntStream.range(0, tries)
                .filter(i -> buckets.take(shape, key, nowNanos) == 0)
                .count();
    }

    @Test
    void aBucketHoldsItsBurstAndRefillsAtItsRate() {
        Buckets.Shape shape = Buckets.Shape.of(0.1, 5);

        assertThat(granted(shape, 7, 100, 0)).isEqualTo(5);
        assertThat(buckets.take(shape, 7, SECOND / 2)).as("seconds to wait").isEqualTo(10);
        assertThat(granted(shape, 7, 100, 21 * SECOND)).isEqualTo(2);
        assertThat(granted(shape, 7, 100, 10_000 * SECOND)).isEqualTo(5);
        assertThat(granted(Buckets.Shape.of(0.1, 5), 7, 100, 10_000 * SECOND)).isEqualTo(5);
    }

    @Test
    void aTokenThatIsGivenBackCanBeTakenAgain() {
        Buckets.Shape shape = Buckets.Shape.of(1, 3);
        granted(shape, 7, 3, SECOND);

        buckets.giveBack(shape, 7);
        assertThat(granted(shape, 7, 10, SECOND)).isEqualTo(1);
        buckets.refill(shape, 7);
        assertThat(granted(shape, 7, 10, SECOND)).isEqualTo(3);
    }

    @Test
    void aMillionStrangersAreLetInAndDoNotFreeAnOffender() {
        Buckets.Shape shape = Buckets.Shape.of(1, 100);
        granted(shape, -1, 100, 0);

        long refused = LongStream.range(0, 1_000_000)
                .filter(key -> buckets.take(shape, key, 0) > 0)
                .count();

        // One key in 2^30 shares both the offender's slots and its fingerprint, whatever the salt.
        assertThat(refused).isLessThanOrEqualTo(2);
        assertThat(granted(shape, -1, 10, 0)).isZero();
    }

    @Test
    void threadsTogetherGetExactlyTheBurst() {
        Buckets.Shape shape = Buckets.Shape.of(1, 50_000);

        assertThat(IntStream.range(0, 200_000).parallel().filter(i -> buckets.take(shape, 7, 0) == 0))
                .hasSize(50_000);
    }

    @Test
    void itAgreesWithATextbookTokenBucket() {
        // In units that the table's clock holds exactly: a token is worth 500 ticks.
        long tickNanos = 2048;
        Buckets.Shape shape = new Buckets.Shape(1, 500, 500 * 8);
        Map<Long, Long> credit = new HashMap<>();
        Random random = new Random(4);
        long ticks = 0;
        for (int step = 0; step < 50_000; step++) {
            int passed = random.nextInt(40);
            ticks += passed;
            credit.replaceAll((key, held) -> Math.min(500 * 8, held + passed));
            long key = random.nextInt(20);
            long held = credit.getOrDefault(key, 500L * 8);
            credit.put(key, held >= 500 ? held - 500 : held);
            assertThat(buckets.take(shape, key, ticks * tickNanos) == 0).isEqualTo(held >= 500);
        }
    }
}
