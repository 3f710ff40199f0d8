package io.seckill.server.token;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.web.Caller;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerifiedTokensTest {
    private final VerifiedTokens known = new VerifiedTokens();

    @Test
    void aTokenIsKnownByItsWholeTextUntilItExpires() {
        Caller.Shopper shopper = new Caller.Shopper(1, 2, 3);
        known.add("head.claims.signature", shopper, 100, 0);

        assertThat(known.find("head.claims.signature", 99)).isEqualTo(shopper);
        assertThat(known.find("head.claims.signature", 100)).isNull();
        assertThat(known.find("head.other.signature", 99)).isNull();
    }

    @Test
    void theTableGrowsWithTheTokensThatAreAliveAndLosesNoneOfThem() {
        int alive = 10_000;
        for (int now = 0; now < 10 * alive; now++) {
            known.add("t" + now, new Caller.Shopper(now, 1, 2), now + alive, now);
        }

        assertThat(IntStream.range(9 * alive, 10 * alive))
                .allMatch(i -> new Caller.Shopper(i, 1, 2).equals(known.find("t" + i, 10 * alive - 1)));
        assertThat(known.capacity()).isLessThan(6 * alive);
    }

    @Test
    void aFullTableForgetsTokensButNeverConfusesThem() {
        int count = 700_000;
        IntStream.range(0, count).forEach(i -> known.add("t" + i, new Caller.Shopper(i, 0, 0), 100, 0));

        Map<Boolean, Long> remembered = IntStream.range(0, count)
                .mapToObj(i -> {
                    Caller.Shopper found = known.find("t" + i, 0);
                    return found == null ? null : found.id() == i;
                })
                .filter(Objects::nonNull)
                .collect(Collectors.partitioningBy(right -> right, Collectors.counting()));

        assertThat(remembered.get(false)).isZero();
        assertThat(remembered.get(true)).isBetween(400_000L, 524_288L);
    }
}
