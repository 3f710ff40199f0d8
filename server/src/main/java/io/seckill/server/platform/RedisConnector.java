package io.seckill.server.platform;

import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.RedisClusterURIUtil;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Connects to one Redis, to the master that Sentinels name, or to a Cluster, as {@code SECKILL_REDIS_URL} says. */
final class RedisConnector implements AutoCloseable {
    private static final String SETTING = "SECKILL_REDIS_URL";
    private static final Duration DEADLINE = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofMillis(200);
    private static final int MAX_IN_FLIGHT = 20_000;

    /** The first one loads the client's classes, which on a busy machine can use up its deadline. */
    private static final int CONNECT_ATTEMPTS = 3;

    private final ChannelGroup sockets = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    private final ClientResources resources;
    private final AbstractRedisClient client;
    private final Optional<Runnable> sentinelWatch;

    RedisConnector(Settings settings) {
        boolean cluster = settings.required(SETTING).matches("rediss?-cluster:.*");
        List<RedisURI> uris = settings.url(
                SETTING,
                "redis://:password@host:port, redis-sentinel://:password@host:port,host:port#master or redis-cluster://:password@host:port,host:port (rediss for TLS)",
                url -> cluster
                        ? RedisClusterURIUtil.toRedisURIs(URI.create(url.replaceFirst("-cluster", "")))
                        : List.of(RedisURI.create(url)));
        for (RedisURI uri : uris) {
            uri.setTimeout(DEADLINE);
            for (RedisURI sentinel : uri.getSentinels()) {
                sentinel.setTimeout(DEADLINE.dividedBy(2));
                settings.optional("SECKILL_SENTINEL_PASSWORD").ifPresent(sentinel::setAuthentication);
            }
        }
        ClientOptions options = options(settings);
        resources = ClientResources.builder()
                .reconnectDelay(Delay.constant(RETRY))
                .nettyCustomizer(new NettyCustomizer() {
                    @Override
                    public void afterChannelInitialized(Channel socket) {
                        sockets.add(socket);
                        socket.pipeline().addFirst(new SilenceGuard(DEADLINE));
                    }
                })
                .build();
        client = cluster ? clusterClient(uris, options) : singleClient(uris.get(0), options);
        sentinelWatch = Optional.ofNullable(uris.get(0).getSentinelMasterId())
                .map(master -> new SentinelWatch((RedisClient) client, master, sockets));
    }

    private static ClientOptions options(Settings settings) {
        SslOptions.Builder tls = SslOptions.builder();
        settings.servicesCa().ifPresent(file -> tls.trustManager(file.toFile()));
        return ClientOptions.builder()
                .protocolVersion(ProtocolVersion.RESP2)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                // Its caller has been told that the outcome is unknown, and decides for itself whether to repeat it.
                .replayFilter(command -> true)
                .requestQueueSize(MAX_IN_FLIGHT)
                .timeoutOptions(TimeoutOptions.enabled(DEADLINE))
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(DEADLINE)
                        .keepAlive(true)
                        .build())
                .sslOptions(tls.build())
                .build();
    }

    private RedisClient singleClient(RedisURI uri, ClientOptions options) {
        RedisClient single = RedisClient.create(resources, uri);
        single.setOptions(options);
        return single;
    }

    private RedisClusterClient clusterClient(List<RedisURI> uris, ClientOptions options) {
        RedisClusterClient cluster = RedisClusterClient.create(resources, uris);
        cluster.setOptions(ClusterClientOptions.builder(options)
                .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .enablePeriodicRefresh(Duration.ofSeconds(1))
                        .build())
                .build());
        return cluster;
    }

    boolean clustered() {
        return client instanceof RedisClusterClient;
    }

    Optional<Runnable> sentinelWatch() {
        return sentinelWatch;
    }

    RedisClusterAsyncCommands<String, String> connect() {
        for (int attempt = 1; ; attempt++) {
            try {
                return client instanceof RedisClusterClient cluster
                        ? cluster.connect().async()
                        : ((RedisClient) client).connect().async();
            } catch (RedisException e) {
                if (attempt == CONNECT_ATTEMPTS) {
                    throw new Outage("Redis", requireNonNullElse(e.getCause(), e));
                }
            }
        }
    }

    /** Any other policy may drop a gate's keys one by one, which no check of the gate could be sure to notice. */
    void refuseEviction(RedisClusterAsyncCommands<String, String> commands) {
        Stream<? extends CompletionStage<String>> infos =
                commands instanceof RedisAdvancedClusterAsyncCommands<String, String> cluster
                        ? cluster.upstream().commands().info("memory").stream()
                        : Stream.of(commands.info("memory"));
        infos.flatMap(info -> Futures.await(info).lines())
                .filter(line -> line.startsWith("maxmemory_policy:") && !line.endsWith(":noeviction"))
                .findFirst()
                .ifPresent(line -> {
                    throw new SettingsException(
                            SETTING,
                            "this Redis may evict keys (" + line
                                    + "), and orders with them; set its maxmemory-policy to noeviction");
                });
    }

    /** Drops the connections, so that the Sentinels are asked again who the master is. */
    void lookForMaster() {
        if (!clustered()) {
            var unused = sockets.close();
        }
    }

    @Override
    public void close() {
        client.shutdown(Duration.ZERO, DEADLINE);
        resources.shutdown(0, DEADLINE.toMillis(), TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }
}
