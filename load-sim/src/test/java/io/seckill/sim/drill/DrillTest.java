package io.seckill.sim.drill;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestServices;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** It has services of its own and mostly waits, so it runs beside the other tests. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class DrillTest {

    /** How soon selling resumes is the command's to judge, on a machine that is doing nothing else. */
    @Test
    void aFaultOfEachKindLosesNothingAndTheJudgeCatchesSabotage() throws Exception {
        // The command runs them all, which takes minutes.
        List<Fault> faults = List.of(
                Fault.KILL_WORKER,
                Fault.CUT_REDIS,
                Fault.CUT_MYSQL,
                Fault.RESTORE_REDIS,
                Fault.POISON_MESSAGE,
                Fault.NODES_AFTER_SEAL,
                Fault.SABOTAGE);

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
