package io.seckill.server.defence;

import io.seckill.model.Ids;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts refusals by a rate limit, and has those banned who keep on. */
final class Violations {
    /** Many people may share an address, so it takes more to ban one. */
    private static final int ADDRESS_FACTOR = 10;

    private record Allowance(int perMinute, Buckets.Shape shopper, Buckets.Shape address) {
        static Allowance of(int perMinute) {
            int forAddress = perMinute * ADDRESS_FACTOR;
            return new Allowance(
                    perMinute,
                    Buckets.Shape.of(perMinute / 60.0, perMinute),
                    Buckets.Shape.of(forAddress / 60.0, forAddress));
        }
    }

    private final Buckets buckets;
    private final Supplier<DefenceSettings> settings;
    private final Bans bans;
    private volatile Allowance allowance = Allowance.of(1);

    Violations(Buckets buckets, Supplier<DefenceSettings> settings, Bans bans) {
        this.buckets = buckets;
        this.settings = settings;
        this.bans = bans;
    }

    /** Against the shopper, or with no caller against the address, unless that may be a proxy. */
    void count(Call call, @Nullable Caller caller) {
        DefenceSettings now = settings.get();
        if (!now.autoBan() || caller instanceof Caller.Staff || (caller == null && call.mayBeProxy())) {
            return;
        }
        Allowance allowed = allowance;
        if (allowed.perMinute != now.banAfterViolations()) {
            allowed = Allowance.of(now.banAfterViolations());
            allowance = allowed;
        }
        Buckets.Shape shape = caller == null ? allowed.address : allowed.shopper;
        long key = caller == null ? call.client().groupKey() : caller.id();
        if (buckets.take(shape, key, call.startNanos()) > 0) {
            // One whose ban is lifted starts afresh.
            buckets.refill(shape, key);
            bans.banSoon(
                    caller == null ? call.client().group().toString() : Ids.SHOPPER.format(caller.id()),
                    "Kept on after the rate limit of " + call.route(),
                    now.banSeconds());
        }
    }
}
