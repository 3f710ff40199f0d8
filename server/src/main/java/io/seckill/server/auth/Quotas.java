package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Replies;
import io.seckill.server.platform.Script;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Token buckets in Redis, which all nodes share. Requests that arrive together share one call. */
final class Quotas {
    private static final Script QUOTA = Script.load(Quotas.class, "quota.lua");
    private static final int MAX_BATCH = 200;
    private static final int MAX_WAITING = 10_000;

    /** It holds {@code size} tokens, and gains one each {@code refill}. */
    record Bucket(String name, int size, Duration refill) {
        /** The same tokens, for someone who must leave all but this share of them to others. */
        Bucket upTo(int percent) {
            return new Bucket(name, (int) ((long) size * percent / 100), refill);
        }
    }

    /** The first bucket that had no token, and how long it is until all have one. */
    record Shortage(Bucket bucket, long waitMillis) {
        Refusal refusal(String tooMany) {
            return new Refusal(
                    Problem.of(ErrorCode.RATE_LIMITED, "Too many " + tooMany + "; try again later", null),
                    (int) (waitMillis / 1000 + 1));
        }
    }

    private record Ask(String mode, int tokens, List<Bucket> buckets) {}

    private final Redis redis;
    private final Script script;
    private final Batcher<Ask, Optional<Shortage>> asks;

    private Quotas(Redis redis, Script script, Executor owner) {
        asks = new Batcher<>(owner, MAX_BATCH, MAX_WAITING, this::run);
        this.redis = redis;
        this.script = script;
    }

    static Quotas ofShoppers(Redis redis, Executor owner) {
        return new Quotas(redis, QUOTA, owner);
    }

    /** Staff must be able to sign in to a shop whose Redis is full. */
    static Quotas ofStaff(Redis redis) {
        return new Quotas(redis, QUOTA.evenWhenFull(), Runnable::run);
    }

    /** Takes a token from every bucket, or fails with a 429 and takes none. */
    Future<Void> take(String tooMany, Bucket... buckets) {
        return tryTake(List.of(buckets))
                .compose(shortage -> shortage.isEmpty()
                        ? Future.succeededFuture()
                        : Future.failedFuture(shortage.get().refusal(tooMany)));
    }

    /** Takes a token from every bucket, or tells why it took none. */
    Future<Optional<Shortage>> tryTake(List<Bucket> buckets) {
        return asks.ask(new Ask("take", 1, buckets));
    }

    /** Takes what there is of this many tokens; a negative number gives them back. */
    Future<Void> adjust(int tokens, Bucket... buckets) {
        return asks.ask(new Ask("adjust", tokens, List.of(buckets))).mapEmpty();
    }

    private Future<List<Optional<Shortage>>> run(List<Ask> batch) {
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (Ask ask : batch) {
            Collections.addAll(arguments, ask.mode, Integer.toString(ask.tokens), Integer.toString(ask.buckets.size()));
            for (Bucket bucket : ask.buckets) {
                // Hashed, so that Redis holds nobody's number or address.
                keys.add(redis.key("{quotas}:" + Secrets.sha256(bucket.name).substring(0, 32)));
                arguments.add(Long.toString(TimeUnit.MICROSECONDS.convert(bucket.refill)));
                arguments.add(Integer.toString(bucket.size));
            }
        }
        return redis.run(script, keys, arguments)
                .map(reply -> IntStream.range(0, batch.size())
                        .mapToObj(i ->
                                shortage(batch.get(i), Replies.intAt(reply, 2 * i), Replies.longAt(reply, 2 * i + 1)))
                        .toList());
    }

    private static Optional<Shortage> shortage(Ask ask, int place, long waitMillis) {
        return place == 0 ? Optional.empty() : Optional.of(new Shortage(ask.buckets.get(place - 1), waitMillis));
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
