package io.seckill.server.payment.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.stripe.net.Webhook;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stripe's own SDK makes the signatures. */
class StripeSignatureTest {
    private static final String SECRET = "whsec_test";
    private static final String BODY = "{\"name\": \"秒杀\"}";
    private static final long NOW = 1_900_000_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t=TIME,v1=GOOD          | 0   | true
            t=TIME,v1=GOOD          | 300 | true
            t=TIME,v1=GOOD          | 301 | false
            t=TIME,v1=OTHER,v1=GOOD | 0   | true
            v1=GOOD,t=TIME,v0=OTHER | 0   | true
            t=TIME,v1=OTHER         | 0   | false
            t=TIME,v0=GOOD          | 0   | false
            t=TIME,v1=GOOD0         | 0   | false
            t=TIME,v1=              | 0   | false
            t=TIME0,v1=GOOD         | 0   | false
            t=TIMETIME,v1=GOOD      | 0   | false
            v1=GOOD                 | 0   | false
            """)
    void onlyARecentSignatureUnderTheSecretHolds(String form, int ageSeconds, boolean holds)
            throws GeneralSecurityException {
        String time = Long.toString(NOW - ageSeconds);
        String header = form.replace("TIME", time)
                .replace("GOOD", Webhook.Util.computeHmacSha256(SECRET, time + "." + BODY))
                .replace("OTHER", Webhook.Util.computeHmacSha256("whsec_other", time + "." + BODY));
        StripeSignature signature = new StripeSignature(SECRET, InstantSource.fixed(Instant.ofEpochSecond(NOW)));

        assertThat(signature.holds(header, BODY.getBytes(UTF_8))).isEqualTo(holds);
        assertThat(signature.holds(header, (BODY + " ").getBytes(UTF_8))).isFalse();
    }
}
