package io.seckill.server.live;

import static java.util.Objects.requireNonNull;

import io.seckill.server.platform.Redis;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Passes each node's tallies to every node through a short Redis stream, so that each is counted once. A node's own
 * take no detour, and still show while Redis is down.
 */
final class Exchange {
    private static final int KEPT_MESSAGES = 128;
    private static final long KEPT_SECONDS = 60;

    /** A tally older than this is left to the stored series: in a frame it would pass for a burst. */
    private static final long MAX_AGE_SECONDS = 5;

    private static final String NODE = "node";
    private static final String SECOND = "second";

    private final Redis redis;
    private final String key;
    private final String nodeId;
    private final Queue<Map<String, String>> arrived = new ConcurrentLinkedQueue<>();
    private volatile String position = "-";
    private Future<?> fetching = Future.succeededFuture();

    Exchange(Redis redis, long nodeId) {
        this.redis = redis;
        this.nodeId = Long.toHexString(nodeId);
        key = redis.key("live:tallies");
    }

    /** Does not wait for Redis. */
    void publish(long second, Map<Long, byte[]> tallies) {
        if (tallies.isEmpty()) {
            return;
        }
        Map<String, String> message = new HashMap<>(Map.of(NODE, nodeId, SECOND, Long.toString(second)));
        tallies.forEach((saleId, bytes) ->
                message.put(Long.toHexString(saleId), Base64.getEncoder().encodeToString(bytes)));
        arrived.add(message);
        List<Object> arguments = new ArrayList<>(List.of(key, "MAXLEN", KEPT_MESSAGES, "*"));
        message.forEach((field, value) -> Collections.addAll(arguments, field, value));
        redis.call(Command.XADD, arguments.toArray());
        redis.call(Command.EXPIRE, key, KEPT_SECONDS);
    }

    /** Asks for the other nodes' news, unless the last question is still open. */
    Future<?> fetch() {
        if (fetching.isComplete()) {
            fetching = redis.call(Command.XRANGE, key, position, "+").onSuccess(this::receive);
        }
        return fetching;
    }

    /** Sums what has arrived since the last call, for each of these sales. */
    Map<Long, Tally> take(Set<Long> saleIds, long nowSecond) {
        List<Map<String, String>> messages = new ArrayList<>();
        for (Map<String, String> message = arrived.poll(); message != null; message = arrived.poll()) {
            if (nowSecond - Long.parseLong(requireNonNull(message.get(SECOND))) <= MAX_AGE_SECONDS) {
                messages.add(message);
            }
        }
        Map<Long, Tally> sums = new HashMap<>();
        for (long saleId : saleIds) {
            Tally sum = new Tally();
            for (Map<String, String> message : messages) {
                String encoded = message.get(Long.toHexString(saleId));
                if (encoded != null) {
                    sum.add(ByteBuffer.wrap(Base64.getDecoder().decode(encoded)));
                }
            }
            sums.put(saleId, sum);
        }
        return sums;
    }

    private void receive(Response messages) {
        for (Response message : messages) {
            position = "(" + message.get(0);
            Map<String, String> fields = new HashMap<>();
            for (int i = 0; i < message.get(1).size(); i += 2) {
                fields.put(
                        message.get(1).get(i).toString(),
                        message.get(1).get(i + 1).toString());
            }
            if (!nodeId.equals(fields.get(NODE))) {
                arrived.add(fields);
            }
        }
    }
}
