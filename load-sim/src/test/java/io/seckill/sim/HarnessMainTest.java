package io.seckill.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestServices;
import io.seckill.sim.drill.Fault;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HarnessMainTest {
    @Test
    void theDrillsHelpSaysWhatEachFaultDoes() {
        StringWriter out = new StringWriter();

        HarnessMain.commandLine().setOut(new PrintWriter(out, true)).execute("drill", "--help");

        for (Fault fault : Fault.values()) {
            assertThat(out.toString()).containsPattern("(?m)^  " + fault.label() + " +[A-Z].+$");
        }
    }

    /** Its shop is written in SQL, so a change of the schema or of a route can break it unnoticed. */
    @Test
    @Slow
    void theTourOfTheRoutesGetsThroughTheSmallestShop() throws IOException {
        StringWriter out = new StringWriter();
        PrintWriter both = new PrintWriter(out, true);

        int exitCode = HarnessMain.commandLine()
                .setOut(both)
                .setErr(both)
                .execute(
                        "bench",
                        "routes",
                        "--ledger-orders=50000",
                        "--runs=1",
                        "--set=SECKILL_WARM_UP_SECONDS=0",
                        "--dir=" + TestServices.emptyHome("routes"));

        assertThat(exitCode).as(out.toString()).isZero();
        assertThat(out.toString())
                .contains("GET /api/admin/accounts", "balanced in all sales")
                .doesNotContain("not timed");
    }

    @ParameterizedTest
    @CsvSource({
        "bench crwd, There is no scenario crwd",
        "bench --runs 0, must be at least 1",
        "drill kill-all, There is no fault named kill-all",
        "drill --seeds 0, must be from 1 to 1000"
    })
    void aMistakeIsNamedWithoutAStackTrace(String line, String cause) {
        StringWriter err = new StringWriter();

        int exitCode =
                HarnessMain.commandLine().setErr(new PrintWriter(err, true)).execute(line.split(" "));

        assertThat(exitCode).isEqualTo(2);
        assertThat(err.toString()).startsWith("seckill: ").contains(cause).doesNotContain("\tat ");
    }
}
