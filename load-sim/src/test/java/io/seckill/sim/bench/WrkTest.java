package io.seckill.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.TestNode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark's counting, never its speed. */
class WrkTest {
    @Test
    void refusalsAreCountedByTheirCodeAndAreNotThroughput(@TempDir Path folder) throws Exception {
        String buy = new Shopper("s_1", "forged", "forged", Shopper.addressOf(1)).buy();
        Requests requests = Requests.write(
                folder.resolve("requests"),
                List.of(),
                Collections.nCopies(2 * Wrk.CONNECTIONS, buy).iterator());

        Wrk.Result result = new Wrk(folder).drive(TestNode.shared().url().getPort(), requests, Wrk.Order.ONCE, 3);

        assertThat(result.answers().keySet()).allMatch(kind -> kind.matches("(401|429|503) [a-z_]+"));
        assertThat(result.answers().keySet()).noneMatch(kind -> kind.endsWith("unknown"));
        assertThat(result.answers().values().stream().mapToLong(Long::longValue).sum())
                .isBetween(1L, 2L * Wrk.CONNECTIONS);
        assertThat(result.perSecond()).isZero();
    }

    @Test
    void onlySuccessesAndSoldOutAreThroughput() {
        Map<String, Long> answers =
                Map.of("200", 1L, "202", 2L, "409 sold_out", 5L, "409 not_open", 100L, "429 rate_limited", 100L);
        assertThat(new Wrk.Result(0, 2, 1, 0, 1, answers).perSecond()).isEqualTo(4);
    }

    @Test
    void eachShopperHasAnAddressOfTheirOwn() {
        assertThat(IntStream.range(0, 200_000)
                        .mapToObj(Shopper::addressOf)
                        .distinct()
                        .count())
                .isEqualTo(200_000);
    }

    @Test
    void aFigureIsJudgedByItsRatio() {
        assertThat(Figure.median(List.of(9.0, 1.0, 2.0), Double::doubleValue)).isEqualTo(2);
        assertThat(Figure.atLeast(0.85, "answers/s", 84_000, "bare", 100_000).line("crowd"))
                .containsSubsequence("84,000", "100,000", "0.84", ">= 0.85", "MISSED");
        assertThat(Figure.atMost(2, "p99, ms", 8, "bare", 4).met()).isTrue();
    }
}
