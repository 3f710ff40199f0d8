package io.seckill.server.platform;

import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The node's one pipelined connection to Redis. Every call has a deadline, fails at once while the connection is
 * down, and fails with an {@link Outage}. Calls complete on the client's own thread.
 */
public final class Redis implements AutoCloseable {
    private static final Duration DEADLINE = Duration.ofSeconds(2);
    private static final int MAX_IN_FLIGHT = 20_000;

    private final String prefix;
    private final ClientResources resources;
    private final AbstractRedisClient client;
    private final RedisClusterAsyncCommands<String, String> commands;

    public Redis(Settings settings) {
        prefix = settings.namespace() + ":";
        RedisURI uri = settings.url("SECKILL_REDIS_URL", "redis://:password@host:port", RedisURI::create);
        uri.setTimeout(DEADLINE);
        resources = ClientResources.builder()
                .reconnectDelay(Delay.constant(Duration.ofMillis(200)))
                .build();
        RedisClient single = RedisClient.create(resources, uri);
        client = single;
        single.setOptions(ClientOptions.builder()
                .protocolVersion(ProtocolVersion.RESP2)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .requestQueueSize(MAX_IN_FLIGHT)
                .timeoutOptions(TimeoutOptions.enabled(DEADLINE))
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(DEADLINE)
                        .keepAlive(true)
                        .build())
                .build());
        try {
            commands = single.connect().async();
        } catch (RuntimeException e) {
            close();
            throw new Outage("Redis", requireNonNullElse(e.getCause(), e));
        }
    }

    /** Puts a key in this installation's namespace. Keys that one script touches must share a {@code {tag}}. */
    public String key(String name) {
        return prefix + name;
    }

    public <T> CompletableFuture<T> call(
            Function<RedisClusterAsyncCommands<String, String>, CompletionStage<T>> command) {
        return command.apply(commands).toCompletableFuture().exceptionally(failure -> {
            throw new Outage("Redis", Futures.cause(failure));
        });
    }

    /** The reply is a list of {@code Long}, {@code String} and nested lists. */
    public CompletableFuture<List<Object>> run(Script script, List<String> keys, List<String> arguments) {
        String[] keyArray = keys.toArray(String[]::new);
        String[] argumentArray = arguments.toArray(String[]::new);
        return call(redis -> redis.<List<Object>>evalsha(script.sha1(), ScriptOutputType.MULTI, keyArray, argumentArray)
                .exceptionallyCompose(failure -> Futures.cause(failure) instanceof RedisNoScriptException
                        ? redis.<List<Object>>eval(script.source(), ScriptOutputType.MULTI, keyArray, argumentArray)
                        : CompletableFuture.failedStage(failure)));
    }

    /** For a script whose result is a promise to a shopper. */
    public CompletableFuture<List<Object>> runDurably(Script script, List<String> keys, List<String> arguments) {
        return run(script, keys, arguments);
    }

    public boolean clustered() {
        return false;
    }

    @Override
    public void close() {
        client.shutdown(Duration.ZERO, DEADLINE);
        resources.shutdown(0, DEADLINE.toMillis(), TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }
}
