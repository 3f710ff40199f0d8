package io.seckill.server.drill;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.TestServices;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DrillTest {

    /** How soon selling resumes is the command's to judge, on a machine that is doing nothing else. */
    @Test
    void eachSingleServiceFaultLosesNothingAndTheJudgeCatchesSabotage() throws Exception {
        // The skewed clock needs faketime, and the restarts have their test behind nginx.
        List<Fault> faults = Arrays.stream(Fault.values())
                .filter(fault -> fault.topology() == Topology.SINGLE
                        && fault != Fault.SKEW_CLOCK
                        && fault != Fault.ROLLING_RESTART)
                .toList();

        List<Finding> findings =
                new Drill(TestServices.emptyHome("drill"), System.out::println).run(faults, List.of(1L));

        assertThat(findings).hasSameSizeAs(faults).allMatch(finding -> finding.orders() > 0);
        assertThat(findings)
                .filteredOn(finding -> finding.fault() != Fault.SABOTAGE)
                .flatExtracting(Finding::notes)
                .isEmpty();
        assertThat(findings)
                .filteredOn(finding -> finding.fault() == Fault.SABOTAGE)
                .singleElement()
                .matches(finding -> !finding.sound() && finding.unitsLost() > 0);
    }
}
