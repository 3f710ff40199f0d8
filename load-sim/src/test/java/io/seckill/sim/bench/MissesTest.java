package io.seckill.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class MissesTest {
    @Test
    void aPagesOwnCallsAreMultipliedAndWhatTheCacheHoldsIsNot() {
        Misses misses = Misses.read("""
                999.900 MISS 330 GET /api/sales/s_1f/line 127.0.0.1:80
                1000.100 HIT 330 GET /api/sales/s_1f/line -
                1000.200 EXPIRED 10 GET /api/sales/s_1f/line 127.0.0.1:80
                1000.300 - 330 POST /api/sessions/refresh 127.0.0.1:80
                1000.999 - 10 POST /api/sales/s_1f/orders/o_1f_2a/claim 127.0.0.1:80
                1001.000 - 10 POST /api/sales/s_1f/orders/o_1f_2b/claim 127.0.0.1:80
                """.lines(), Instant.ofEpochSecond(1000));

        assertThat(misses.byKind())
                .containsExactly(
                        entry("GET /api/sales/ID/line", new Misses.Kind(2, 2, 1)),
                        entry("POST /api/sales/ID/orders/ID/claim", new Misses.Kind(2, 20, 10)),
                        entry("POST /api/sessions/refresh", new Misses.Kind(1, 330, 330)));
        assertThat(misses.total()).isEqualTo(new Misses.Kind(5, 352, 341));
        assertThat(misses.before(0).total()).isEqualTo(new Misses.Kind(1, 1, 1));
    }
}
