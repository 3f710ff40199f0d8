package io.seckill.server.purchase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.ErrorCode;
import io.seckill.model.Limit;
import io.seckill.model.staff.IdempotencyKey;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.vertx.core.http.HttpHeaders;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a buy call may add, so that one click is at most one order and at the price that was shown. */
final class PurchaseOptions {
    private static final CharSequence KEY_HEADER = HttpHeaders.createOptimized(IdempotencyKey.HEADER);
    private static final Pattern KEY = Pattern.compile(IdempotencyKey.PATTERN);

    private PurchaseOptions() {}

    static Route describe(Route buy) {
        return buy.takesKey(
                        "A new random value for each purchase. A repeat gets that purchase's order, even after it has ended")
                .query("priceMinor", long.class, "The unit price that the shopper saw; any other is refused")
                .refuses(ErrorCode.PRICE_CHANGED);
    }

    /** A key is compared only with the same shopper's others in the same sale, so a part of its hash will do. */
    static @Nullable Long key(Call call) {
        String key = call.request().getHeader(KEY_HEADER);
        if (key == null) {
            return null;
        }
        if (!KEY.matcher(key).matches()) {
            throw Refusal.badField(IdempotencyKey.HEADER, "must have 1 to 255 printable ASCII characters");
        }
        return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getLeastSignificantBits() & Long.MAX_VALUE;
    }

    static @Nullable Long seenPriceMinor(Call call) {
        return call.queryLong("priceMinor", 0, Limit.MAX_MONEY_MINOR);
    }
}
