package io.seckill.server.live;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Redis;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes that are running. Each announces itself in Redis once a second, and is forgotten when it falls silent. */
final class Roster {
    private static final long SILENCE_MILLIS = 5000;
    private static final long KEPT_SECONDS = 60;
    private static final long FAREWELL_MILLIS = 300;

    private final Clock clock;
    private final Redis redis;
    private final Vitals vitals;
    private final String key;
    private volatile List<NodeStatus> others = List.of();

    Roster(Redis redis, Clock clock, Vitals vitals) {
        this.clock = clock;
        this.vitals = vitals;
        this.redis = redis;
        key = redis.key("live:nodes");
    }

    /** Does not wait for Redis. */
    void announce() {
        NodeStatus self = vitals.read();
        redis.call(Command.HSET, key, self.id(), Json.text(self));
        redis.call(Command.EXPIRE, key, KEPT_SECONDS);
    }

    Future<?> refresh() {
        return redis.call(Command.HVALS, key).andThen((announcements, _) -> receive(announcements));
    }

    /** This node's, and those of the others that are still heard. */
    List<Trouble> troubles() {
        return Stream.concat(
                        vitals.troubles().stream(),
                        others.stream()
                                .filter(this::heard)
                                .flatMap(node -> requireNonNullElse(node.troubles(), List.<Trouble>of()).stream()))
                .distinct()
                .toList();
    }

    /** This node as it is now, then the others as of the last {@link #refresh}. */
    List<NodeStatus> nodes() {
        List<NodeStatus> nodes = new ArrayList<>(List.of(vitals.read()));
        others.stream().filter(this::heard).forEach(nodes::add);
        return nodes;
    }

    private boolean heard(NodeStatus node) {
        return clock.millis() - node.at().toEpochMilli() <= SILENCE_MILLIS;
    }

    private void receive(@Nullable Response announcements) {
        if (announcements == null) {
            return;
        }
        others = announcements.stream()
                .map(json -> Json.read(json.toString(), NodeStatus.class))
                .filter(node -> !node.id().equals(vitals.name()))
                .sorted(Comparator.comparing(NodeStatus::startedAt))
                .toList();
        others.stream().filter(node -> !heard(node)).forEach(node -> redis.call(Command.HDEL, key, node.id()));
    }

    void leave() {
        redis.call(Command.HDEL, key, vitals.name())
                .timeout(FAREWELL_MILLIS, TimeUnit.MILLISECONDS)
                .otherwiseEmpty()
                .await();
    }
}
