package io.seckill.server.path;

import io.seckill.model.signing.PathSigner;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Settings;
import io.seckill.server.sale.Listing;
import java.time.Duration;

/** Gives a shopper a hidden path to a sale, and says how long it lasts. */
public final class Paths {
    public static final Duration LIFETIME = Duration.ofMinutes(10);

    private final Clock clock;
    private final PathSigner signer;

    Paths(Settings settings, Clock clock) {
        this.clock = clock;
        signer = new PathSigner(settings.secrets());
    }

    public String issue(Listing sale, long shopperId) {
        long expiresAtMillis = sale.row().policy().scripted()
                ? sale.row().endsAt() + LIFETIME.toMillis()
                : clock.millis() + LIFETIME.toMillis();
        return signer.issue(sale.scope(), shopperId, expiresAtMillis);
    }

    public boolean admits(String path, Listing sale, long shopperId) {
        return signer.admits(path, sale.scope(), shopperId, clock.millis());
    }
}
