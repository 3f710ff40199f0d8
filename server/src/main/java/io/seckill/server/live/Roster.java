package io.seckill.server.live;

import io.seckill.model.Json;
import io.seckill.model.live.NodeStatus;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Redis;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The nodes that are running. Each announces itself in Redis once a second, and is forgotten when it falls silent. */
final class Roster implements AutoCloseable {
    private static final long SILENCE_MILLIS = 5000;
    private static final long KEPT_SECONDS = 60;
    private static final long FAREWELL_MILLIS = 300;

    private final Platform platform;
    private final Redis redis;
    private final Vitals vitals;
    private final String key;
    private volatile List<NodeStatus> others = List.of();

    Roster(Platform platform, Vitals vitals) {
        this.platform = platform;
        this.vitals = vitals;
        redis = platform.redis();
        key = redis.key("live:nodes");
    }

    /** Does not wait for Redis. */
    void announce() {
        NodeStatus self = vitals.read();
        var unused = redis.call(commands -> commands.hset(key, self.id(), Json.text(self))
                .thenCombine(commands.expire(key, KEPT_SECONDS), (added, set) -> added));
    }

    CompletableFuture<?> refresh() {
        return redis.call(commands -> commands.hvals(key)).thenAccept(this::receive);
    }

    /** This node as it is now, then the others as of the last {@link #refresh}. */
    List<NodeStatus> nodes() {
        List<NodeStatus> nodes = new ArrayList<>(List.of(vitals.read()));
        others.stream().filter(this::heard).forEach(nodes::add);
        return nodes;
    }

    private boolean heard(NodeStatus node) {
        return platform.clock().millis() - node.at().toEpochMilli() <= SILENCE_MILLIS;
    }

    private void receive(Collection<String> announcements) {
        others = announcements.stream()
                .map(json -> Json.read(json, NodeStatus.class))
                .filter(node -> !node.id().equals(vitals.name()))
                .sorted(Comparator.comparing(NodeStatus::startedAt))
                .toList();
        others.stream().filter(node -> !heard(node)).forEach(node -> {
            var unused = forget(node.id());
        });
    }

    private CompletableFuture<Long> forget(String name) {
        return redis.call(commands -> commands.hdel(key, name));
    }

    @Override
    public void close() {
        forget(vitals.name())
                .exceptionally(failure -> 0L)
                .completeOnTimeout(0L, FAREWELL_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }
}
