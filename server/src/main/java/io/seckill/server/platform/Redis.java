package io.seckill.server.platform;

import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.RedisReadOnlyException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The node's pipelined access to Redis. Every call has a deadline, fails at once while the connection is down, and
 * fails with an {@link Outage}. Calls complete on the client's own thread.
 */
public final class Redis implements AutoCloseable {
    private static final long REPLICA_WAIT_MILLIS = 500;

    private final String prefix;
    private final RedisConnector connector;
    private final int replicas;
    private final RedisClusterAsyncCommands<String, String> commands;

    /** Waiting for a replica holds up a connection, so where that is done it has one of its own. */
    private final RedisClusterAsyncCommands<String, String> durableCommands;

    public Redis(Settings settings) {
        prefix = settings.namespace() + ":";
        connector = new RedisConnector(settings);
        try {
            replicas = settings.number(
                    "SECKILL_REDIS_REPLICAS",
                    connector.sentinelWatch().isPresent() ? 1 : 0,
                    0,
                    connector.clustered() ? 0 : 9);
            commands = connector.connect();
            durableCommands = replicas == 0 ? commands : connector.connect();
            connector.refuseEviction(commands);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Puts a key in this installation's namespace. Keys that one script touches must share a {@code {tag}}. */
    public String key(String name) {
        return prefix + name;
    }

    /** To be run often, where Sentinels name the master. */
    Optional<Runnable> sentinelWatch() {
        return connector.sentinelWatch();
    }

    public boolean clustered() {
        return connector.clustered();
    }

    public <T> CompletableFuture<T> call(
            Function<RedisClusterAsyncCommands<String, String>, CompletionStage<T>> command) {
        return CompletableFuture.completedFuture(commands).thenCompose(command).exceptionally(this::outage);
    }

    /** The reply is a list of {@code Long}, {@code String} and nested lists. */
    public CompletableFuture<List<Object>> run(Script script, List<String> keys, List<String> arguments) {
        return evaluate(commands, script, keys, arguments, UnaryOperator.identity());
    }

    /** For a script whose result is a promise to a shopper: it succeeds only once the replicas have its writes. */
    public CompletableFuture<List<Object>> runDurably(Script script, List<String> keys, List<String> arguments) {
        return evaluate(durableCommands, script, keys, arguments, reply -> replicas == 0 ? reply : replicated(reply));
    }

    private CompletionStage<List<Object>> replicated(CompletionStage<List<Object>> reply) {
        // WAIT covers only this connection's writes, and a repeated purchase writes nothing of its own.
        var unused = durableCommands.incr(key("replicated"));
        return reply.thenCombine(
                durableCommands.waitForReplication(replicas, REPLICA_WAIT_MILLIS), (result, reached) -> {
                    if (reached < replicas) {
                        connector.lookForMaster();
                        throw new IllegalStateException("only " + reached + " of " + replicas + " replicas answered");
                    }
                    return result;
                });
    }

    private CompletableFuture<List<Object>> evaluate(
            RedisClusterAsyncCommands<String, String> redis,
            Script script,
            List<String> keys,
            List<String> arguments,
            UnaryOperator<CompletionStage<List<Object>>> then) {
        String[] keyArray = keys.toArray(String[]::new);
        String[] argumentArray = arguments.toArray(String[]::new);
        return CompletableFuture.completedFuture(script)
                .thenCompose(known ->
                        then.apply(redis.evalsha(known.sha1(), ScriptOutputType.MULTI, keyArray, argumentArray)))
                .exceptionallyCompose(failure -> Futures.cause(failure) instanceof RedisNoScriptException
                        ? then.apply(redis.eval(script.source(), ScriptOutputType.MULTI, keyArray, argumentArray))
                        : CompletableFuture.failedStage(failure))
                .exceptionally(this::outage);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
    private <T> T outage(Throwable failure) {
        if (Futures.cause(failure) instanceof RedisReadOnlyException) {
            connector.lookForMaster();
        }
        throw new Outage("Redis", Futures.cause(failure));
    }

    @Override
    public void close() {
        connector.close();
    }
}
