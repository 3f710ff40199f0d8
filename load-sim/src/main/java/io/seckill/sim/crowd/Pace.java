package io.seckill.sim.crowd;

import io.seckill.model.draw.Ranking;
import io.seckill.model.draw.SizeLine;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** How often the storefront's page reads a fair start's line. */
public final class Pace {
    private static final long NEAR_MILLIS = 1000;
    private static final long FAR_MILLIS = 5000;
    private static final double STRETCH = 1.5;

    private Pace() {}

    /** The pause of a page that has just read {@code line}, and waits with this entry. */
    public static Duration after(SizeLine line, String orderId, int claimSeconds) {
        long farMillis = Math.clamp(claimSeconds * 100L, NEAR_MILLIS, FAR_MILLIS);
        long millis = switch (line.stage()) {
            case LOBBY ->
                Math.clamp(Duration.between(Instant.now(), line.startsAt()).toMillis(), NEAR_MILLIS, farMillis);
            case SERVING -> isNear(line, orderId) ? NEAR_MILLIS : farMillis;
            case DRAWING, SOLD_OUT, CLOSED -> NEAR_MILLIS;
        };
        return Duration.ofMillis((long) (millis * ThreadLocalRandom.current().nextDouble(1, STRETCH)));
    }

    /** Scores are spread evenly, so a score tells its rank closely enough. */
    private static boolean isNear(SizeLine line, String orderId) {
        String key = line.key();
        return key == null
                || HexFormat.fromHexDigitsToLong(Ranking.score(key, orderId), 0, 8)
                                / 0x1p32
                                * line.counts().lobby()
                        <= line.counts().turns() + line.left() + line.held();
    }
}
