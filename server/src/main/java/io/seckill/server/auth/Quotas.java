package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Script;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Token buckets in Redis, which all nodes share. */
record Quotas(Redis redis, Script script) {
    private static final Script QUOTA = Script.load(Quotas.class, "quota.lua");

    /** It holds {@code size} tokens, and gains one each {@code refill}. */
    record Bucket(String name, int size, Duration refill) {}

    static Quotas ofShoppers(Redis redis) {
        return new Quotas(redis, QUOTA);
    }

    /** Staff must be able to sign in to a shop whose Redis is full. */
    static Quotas ofStaff(Redis redis) {
        return new Quotas(redis, QUOTA.evenWhenFull());
    }

    /** Takes a token from every bucket, or fails with a 429 and takes none. */
    Future<Void> take(String tooMany, Bucket... buckets) {
        return run("take", 1, buckets)
                .compose(waitMillis -> waitMillis == 0
                        ? Future.succeededFuture()
                        : Future.failedFuture(new Refusal(
                                Problem.of(ErrorCode.RATE_LIMITED, "Too many " + tooMany + "; try again later", null),
                                (int) (waitMillis / 1000 + 1))));
    }

    /** Takes what there is of this many tokens; a negative number gives them back. */
    Future<Void> adjust(int tokens, Bucket... buckets) {
        return run("adjust", tokens, buckets).mapEmpty();
    }

    private Future<Long> run(String mode, int tokens, Bucket... buckets) {
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>(List.of(mode, Integer.toString(tokens)));
        for (Bucket bucket : buckets) {
            // Hashed, so that Redis holds no phone number.
            keys.add(redis.key("{quotas}:" + Secrets.sha256(bucket.name).substring(0, 32)));
            arguments.add(Long.toString(bucket.refill.toMillis()));
            arguments.add(Integer.toString(bucket.size));
        }
        return redis.run(script, keys, arguments).map(reply -> reply.get(0).toLong());
    }

    /** What all the people at the client's address share. A proxy may have everyone behind it, so it gets more. */
    static Bucket ofAddress(Call call, String name, int size, Duration refill) {
        int factor = call.mayBeProxy() ? Call.PROXY_FACTOR : 1;
        return new Bucket(name + " " + network(call), size * factor, refill.dividedBy(factor));
    }

    /** The client's IPv4 address, or its IPv6 /64. */
    static String network(Call call) {
        return call.client().group().toString();
    }
}
