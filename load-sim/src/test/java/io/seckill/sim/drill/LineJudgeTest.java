package io.seckill.sim.drill;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.Ranking;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LineJudgeTest {
    private static final String SEED = "seed";
    private static final List<String> IDS = List.of("a", "b", "c");
    private static final String LIST_HASH = Ranking.hash("a,1\nb,1\nc,1\n");
    private static final String KEY = Ranking.key(SEED, LIST_HASH, null);
    private static final Draw DRAW = new Draw("s", Ranking.hash(SEED), SEED, LIST_HASH, 3, 1, null, null, true);
    private static final List<String> BY_RANK = IDS.stream()
            .sorted(Comparator.comparing(id -> Ranking.score(KEY, id)))
            .toList();
    private static final String FIRST = BY_RANK.getFirst();

    private final LineJudge judge = new LineJudge();

    @BeforeEach
    void allGoesWell() {
        IDS.forEach(judge::stored);
        judge.sawKey(KEY);
        judge.claimed(FIRST, true);
    }

    @Test
    void aLineThatKeptItsWordPasses() {
        assertThat(verdict(Map.of(FIRST, Set.of(1)))).isEmpty();
    }

    @Test
    void aRankThatChangedFailsEvenIfItChangedBack() {
        assertThat(verdict(Map.of(FIRST, Set.of(1, 2), "unlisted", Set.of(3))))
                .containsExactly("2 shoppers were told another rank than the published one");
    }

    @Test
    void aSecondKeyFails() {
        judge.sawKey("another");
        assertThat(verdict(Map.of())).singleElement().asString().contains("another");
    }

    @Test
    void aStoredEntryThatWasLeftOutFails() {
        judge.stored("d");
        assertThat(verdict(Map.of())).singleElement().asString().contains("not in the sealed list");
    }

    @Test
    void aTurnThatWasUsedUpFails() {
        judge.claimed(BY_RANK.get(1), false);
        assertThat(verdict(Map.of())).singleElement().asString().contains("lost their turn");
    }

    @Test
    void anOrderThatDoesNotFollowFromTheSeedFails() {
        assertThat(judge.judge(DRAW, published(BY_RANK.reversed()), Map.of()))
                .anyMatch(note -> note.startsWith(FIRST + " should have rank 1"));
    }

    @Test
    void aRoundInWhichNobodyClaimedProvesNothing() {
        assertThat(new LineJudge().judge(DRAW, published(BY_RANK), Map.of()))
                .contains("No shopper who watched the line got a turn");
    }

    private List<String> verdict(Map<String, Set<Integer>> ranksTold) {
        return judge.judge(DRAW, published(BY_RANK), ranksTold);
    }

    private static List<DrawEntry> published(List<String> order) {
        return IDS.stream()
                .map(id -> new DrawEntry(id, 1, order.indexOf(id) + 1, order.indexOf(id) == 0))
                .toList();
    }
}
