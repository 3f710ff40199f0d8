package io.seckill.server.platform;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.sentinel.api.StatefulRedisSentinelConnection;
import io.netty.channel.group.ChannelGroup;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a master that the Sentinels have replaced. One that is still running answers as a master for ten seconds more,
 * and the client asks the Sentinels only when a connection breaks.
 */
final class SentinelWatch implements Runnable {
    private final RedisClient client;
    private final String masterName;
    private final ChannelGroup sockets;
    private @Nullable StatefulRedisSentinelConnection<String, String> sentinel;

    SentinelWatch(RedisClient client, String masterName, ChannelGroup sockets) {
        this.client = client;
        this.masterName = masterName;
        this.sockets = sockets;
    }

    @Override
    public void run() {
        try {
            if (sentinel == null) {
                sentinel = client.connectSentinel();
            }
            Set<String> replicas = sentinel.sync().replicas(masterName).stream()
                    .map(replica -> replica.get("ip") + ":" + replica.get("port"))
                    .collect(toCollection(HashSet::new));
            // A promoted replica is listed as one until the failover ends.
            replicas.remove(name(sentinel.sync().getMasterAddrByName(masterName)));
            var unused = sockets.close(socket -> replicas.contains(name(socket.remoteAddress())));
        } catch (RedisException e) {
            // The next run connects to whichever Sentinel answers.
            if (sentinel != null) {
                sentinel.close();
                sentinel = null;
            }
            throw new Outage("Sentinel", requireNonNullElse(e.getCause(), e));
        }
    }

    private static String name(@Nullable SocketAddress address) {
        return address instanceof InetSocketAddress inet ? inet.getHostString() + ":" + inet.getPort() : "";
    }
}
