package io.seckill.server.acme;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.live.Trouble;
import io.seckill.server.acme.CertificateFolder.Validity;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenewalTest {
    private static final Domain SHOP = Domain.parse("shop.test");
    private static final Duration LIFE = Duration.ofDays(90);

    private final Troubles troubles = new Troubles();
    private Instant now = Instant.parse("2027-01-01T00:00:00Z");
    private Instant authoritysNow = now;
    private RuntimeException refusal;
    private int asked;
    private final Renewal renewal =
            new Renewal(SHOP, new Validity(now, now.plus(LIFE)), this::obtain, troubles, () -> now);

    private Validity obtain() {
        asked++;
        if (refusal != null) {
            throw refusal;
        }
        return new Validity(authoritysNow, authoritysNow.plus(LIFE));
    }

    @Test
    void itAsksAfterTwoThirdsAndThenEverMoreRarelyUntilItSucceeds() {
        assertThat(renewal.renewIfDue()).isEqualTo(Duration.ofDays(60));
        assertThat(asked).isZero();

        now = now.plus(Duration.ofDays(60));
        refusal = new NoCertificate(SHOP, "not now");
        List<Long> minutes = new ArrayList<>();
        while (minutes.size() < 9) {
            Duration pause = renewal.renewIfDue();
            assertThat(renewal.renewIfDue()).isEqualTo(pause);
            minutes.add(pause.toMinutes());
            now = now.plus(pause);
        }
        assertThat(minutes).containsExactly(5L, 10L, 20L, 40L, 80L, 160L, 320L, 360L, 360L);
        assertThat(asked).isEqualTo(9);
        assertThat(troubles.current()).containsExactly(new Trouble(Trouble.Kind.CERTIFICATE_NOT_RENEWED, "shop.test"));

        refusal = null;
        authoritysNow = now;
        assertThat(renewal.renewIfDue()).isEqualTo(Duration.ofDays(60));
        assertThat(troubles.current()).isEmpty();
    }

    @Test
    void itWaitsAsLongAsTheAuthoritySays() {
        now = now.plus(Duration.ofDays(60));
        refusal = new NoCertificate(SHOP, "too often", now.plus(Duration.ofDays(2)));
        assertThat(renewal.renewIfDue()).isEqualTo(Duration.ofDays(2));
    }

    @Test
    void aClockThatIsFarAheadDoesNotAskWithoutPause() {
        now = now.plus(Duration.ofDays(400));
        assertThat(renewal.renewIfDue()).isEqualTo(Duration.ofHours(6));
    }
}
