package io.seckill.sim.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.crowd.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharesTest {
    /** The bounds were worked out apart from the code, in exact binomial coefficients. */
    @ParameterizedTest
    @CsvSource({
        "1960, 200, 300, 19, 44",
        "20000, 2000, 3000, 262, 340",
        "100, 90, 50, 41, 49",
        "49, 5, 10, 0, 3",
        "10, 10, 4, 4, 4",
        "10, 0, 4, 0, 0",
        "10, 7, 10, 7, 7",
        "10, 7, 0, 0, 0"
    })
    void chanceLeavesOutHalfAPercentAtEitherEnd(int crowd, int group, int units, int fewest, int most) {
        assertThat(Chance.ofUnits(crowd, group, units)).isEqualTo(new Run.Range(fewest, most));
    }

    @Test
    void scriptsThatAllWinAreBeyondChanceAndGuessersAreNoContenders() {
        Shares shares = new Shares(bots(0), Allocation.FIRST_COME);
        numbersOf(Kind.CLICKER).forEach(number -> shares.add(number, 1));
        numbersOf(Kind.PERSON).limit(100).forEach(number -> shares.add(number, 1));

        List<Run.Group> groups = shares.groups();

        assertThat(groups)
                .containsExactly(
                        new Run.Group("people", 1760, 100, new Run.Range(256, 281)),
                        new Run.Group("repeat-clickers", 200, 200, new Run.Range(19, 44)),
                        new Run.Group("path guessers", 40, 0, new Run.Range(0, 0)));
        assertThat(groups).extracting(Run.Group::beyondChance).containsExactly(true, true, false);
    }

    @Test
    void onlyPeopleWalkAwayAndOnlyFromAFairStart() {
        Load load = bots(10);
        assertThat(IntStream.rangeClosed(1, load.shoppers()).filter(number -> Kind.walksAway(number, load)))
                .hasSize(176)
                .allMatch(number -> Kind.of(number) == Kind.PERSON);

        assertThat(scriptsByChance(load, Allocation.FAIR_START)).isEqualTo(Chance.ofUnits(1960 - 176, 200, 300));
        assertThat(scriptsByChance(load, Allocation.DRAW)).isEqualTo(Chance.ofUnits(1960, 200, 300));
    }

    private static Run.Range scriptsByChance(Load load, Allocation allocation) {
        Shares shares = new Shares(load, allocation);
        shares.add(1, 300);
        return shares.groups().get(1).byChance();
    }

    private static IntStream numbersOf(Kind kind) {
        return IntStream.rangeClosed(1, 2000).filter(number -> Kind.of(number) == kind);
    }

    private static Load bots(int walkAwayPercent) {
        return new Load(Scenario.BOTS, 2000, 300, 1, 2000, Arrival.STEADY, 10, CaptchaKind.NONE, 0, 0, walkAwayPercent);
    }
}
