package io.seckill.model.draw;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankingTest {
    private record Listed(int... quantities) implements Ranking.Entries {
        @Override
        public int size() {
            return quantities.length;
        }

        @Override
        public String id(int index) {
            return "o_a_" + (index + 1);
        }

        @Override
        public int quantity(int index) {
            return quantities[index];
        }
    }

    /** Published draws must go on verifying, so these values, computed apart from this code, never change. */
    @Test
    void givesTheDocumentedFunctionsResult() {
        Listed entries = new Listed(1, 2, 1, 3, 1);

        Ranking.Result result = Ranking.draw(entries, "seed", "4 8 15", 3);

        assertThat(Ranking.listHash(entries))
                .isEqualTo("c91adf81bee937c6ae3748d0974dddb24a488fa4a22977c21bfd16600a4565e1");
        assertThat(result.order()).containsExactly(3, 0, 4, 1, 2);
        assertThat(result.winners().stream()).containsExactly(3);
    }

    @Test
    void scoresAreUnsignedAndCountToTheirLastBitAndEqualOnesKeepTheirOrder() {
        assertThat(Ranking.byScore(new long[] {-1, 3, Long.MIN_VALUE, 2, 3, -2, 0, Long.MAX_VALUE}))
                .containsExactly(6, 3, 1, 4, 7, 2, 5, 0);
        assertThat(Ranking.byScore(new long[0])).isEmpty();
    }

    @Test
    void theFirstAndTheLastToEnterWinAsOftenAsAnyone() {
        Listed entries = new Listed(1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
        int[] wins = new int[entries.size()];

        IntStream.range(0, 10_000)
                .forEach(seed ->
                        wins[Ranking.draw(entries, "seed " + seed, null, 1).order()[0]]++);

        // Four standard deviations either side of 1,000.
        assertThat(Arrays.stream(wins)).allMatch(count -> Math.abs(count - 1000) < 120);
    }
}
