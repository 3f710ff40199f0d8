package io.seckill.server.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.live.Latency;
import io.seckill.model.live.Series;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final long START = 1_800_000_000;

    private final TestNode node = TestNode.shared();

    /** A draft, which no node adds rows to. */
    private final TestSale sale = node.sale(node.terms(9).put("draft", true));

    private void requests(long second, long nodeId, int count, long millis) {
        Tally tally = new Tally();
        for (int i = 0; i < count; i++) {
            tally.count(Step.BUY, Outcome.SOLD_OUT, millis * 1_000_000);
        }
        tally.count(Step.RESULT, Outcome.OK, 30_000_000_000L);
        node.database()
                .update(
                        "INSERT INTO sale_requests VALUES (?, ?, ?, ?)",
                        sale.number(),
                        START + second,
                        nodeId,
                        tally.encode());
    }

    private void held(long second, int held, long lagMillis) {
        node.database()
                .update(
                        "INSERT INTO sale_levels VALUES (?, ?, ?, 0, ?, 0, 0, ?)",
                        sale.number(),
                        START + second,
                        9 - held,
                        held,
                        lagMillis);
    }

    private Series series(Instant from, int points) {
        return Watcher.client(node).series(sale.id(), from, null, points);
    }

    @Test
    void percentilesComeFromTheMergedHistogramsAndLeaveOutWaitsForResults() {
        requests(0, 1, 995, 2);
        requests(0, 2, 5, 900);
        Latency latency = series(null, 10).points().get(0).latency();
        assertThat(latency.p99Millis()).isBetween(2.0, 2.14);
        assertThat(latency.maxMillis()).isBetween(900.0, 963.0);
    }

    @Test
    void downsamplingKeepsEveryRequestAndCarriesTheStockThroughIdleTime() {
        requests(0, 1, 5, 1);
        requests(24, 1, 7, 1);
        requests(99, 1, 11, 1);
        held(1, 2, 800);
        held(20, 4, 0);
        held(80, 3, 0);
        Series series = series(null, 4);
        assertThat(series.stepSeconds()).isEqualTo(25);
        assertThat(series.points())
                .extracting(
                        point -> point.requests().soldOut(),
                        point -> point.stock().held(),
                        Series.Point::queueLagMillis)
                .containsExactly(tuple(12L, 4L, 800L), tuple(0L, 4L, 0L), tuple(0L, 4L, 0L), tuple(11L, 3L, 0L));

        Series later = series(Instant.ofEpochSecond(START + 24), 2000);
        assertThat(later.points()).hasSize(76);
        assertThat(later.points().get(0).stock().held()).isEqualTo(4);
        assertThat(later.requests().soldOut()).isEqualTo(18);
    }

    @Test
    void aSeriesIsDeletedAYearAfterItsSaleHasEnded() {
        requests(0, 1, 5, 1);
        held(1, 2, 0);
        // Long ago, so that no other test's sale is old enough.
        node.database().update("UPDATE sales SET ends_at = 0 WHERE id = ?", sale.number());
        Archive.prune(node.database(), Duration.ofDays(366).toMillis());
        assertThat(series(null, 10).points()).as("while it is not closed").hasSize(2);

        node.database()
                .update("UPDATE sales SET phase = 'closed', stock = 0, available = 0 WHERE id = ?", sale.number());
        Archive.prune(node.database(), Duration.ofDays(364).toMillis());
        assertThat(series(null, 10).points()).hasSize(2);

        Archive.prune(node.database(), Duration.ofDays(366).toMillis());
        assertThat(series(null, 10).points()).isEmpty();
    }

    @Test
    void aQuietSaleHasNoPointsAndBadParametersAreNamed() {
        assertThat(node.admin()
                        .get(sale.adminPath("/series"))
                        .expect(200)
                        .as(Series.class)
                        .points())
                .isEmpty();
        node.admin().get(sale.adminPath("/series?from=yesterday")).expectBadField("from");
        node.admin().get(sale.adminPath("/series?points=0")).expectBadField("points");
        node.admin()
                .get(sale.adminPath("/series?from=2030-01-02T00:00:00Z&to=2030-01-01T00:00:00Z"))
                .expectBadField("to");
        node.admin().get("/api/admin/sales/s_404/series").expect(ErrorCode.NOT_FOUND);
    }
}
