package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.EOFException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A verticle's pipelined connection to Redis, which any thread may call. The client has no deadlines and never reconnects,
 * so both are here: every call fails with an {@link Outage}, and at once while the connection is being replaced.
 */
public final class Redis {
    private static final long TICK_MILLIS = 200;
    private static final long REPLICA_WAIT_MILLIS = 500;
    private static final int MAX_RUN_IDS = 10_000;
    /** WAIT covers only its own connection's writes, and a repeated purchase writes nothing. */
    private static final String TOUCH = "#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], 1, 'EX', 60)";
    /** The errors that mean that the data is now somewhere else. */
    private static final Pattern ELSEWHERE =
            Pattern.compile("\\b(READONLY|MOVED|CLUSTERDOWN|MASTERDOWN|UNBLOCKED|CONNECTION_CLOSED)\\b");

    /** A connection, and the run ids and replicas of the masters that it reaches, by a key of each. */
    private record Line(
            RedisServer.Link link, Map<String, String> runIds, Map<String, Integer> replicas, AtomicBoolean doubted) {}

    private final RedisServer server;
    private volatile @Nullable Line line;
    private volatile Outage whyDown = new Outage("Redis is not connected yet");
    private volatile boolean mending;

    public Redis(RedisServer server) {
        this.server = server;
    }

    /** Call it in the owner's {@code start}, and the connection ends with that verticle. It never fails. */
    public Future<?> open(Vertx vertx) {
        vertx.setPeriodic(TICK_MILLIS, _ -> {
            if (!mending) {
                mend();
            }
        });
        return mend();
    }

    public String key(String name) {
        return server.key(name);
    }

    public boolean clustered() {
        return server.clustered();
    }

    /** Arguments are text or numbers. The answer is null for a nil. */
    public Future<Response> call(Command command, Object... arguments) {
        return on(current -> send(
                        current,
                        List.of(Request.cmd(command, Arrays.copyOf(arguments, arguments.length, Object[].class))))
                .map(List::getFirst));
    }

    public Future<Response> run(Script script, List<String> keys, List<String> arguments) {
        return on(current ->
                evaluate(current, script, keys, arguments, List.of(), false).map(List::getFirst));
    }

    /**
     * For a script whose result is a promise to a shopper: it succeeds only once the replicas have its writes. That holds
     * up the connection, so it should serve nothing else.
     */
    public Future<Response> runDurably(Script script, List<String> keys, List<String> arguments) {
        if (server.replicas() == 0) {
            return run(script, keys, arguments);
        }
        return on(current -> replicas(current, keys.getFirst()).compose(needed -> {
            List<Request> wait = List.of(
                    Request.cmd(Command.EVAL, TOUCH, 1, keys.getFirst() + ":replicated"),
                    Request.cmd(Command.WAIT, needed, REPLICA_WAIT_MILLIS));
            return evaluate(current, script, keys, arguments, wait, false).map(replies -> {
                if (requireNonNull(replies.getLast().toInteger()) < needed) {
                    current.replicas.remove(keys.getFirst());
                    throw new IllegalStateException(
                            "only " + replies.getLast() + " of " + needed + " replicas answered");
                }
                return replies.getFirst();
            });
        }));
    }

    /** A master that is cut off goes on listing its replicas for longer than a Cluster lets it write. */
    private Future<Integer> replicas(Line on, String key) {
        Integer known = server.mayLackReplicas() ? on.replicas.get(key) : Integer.valueOf(server.replicas());
        return known != null
                ? Future.succeededFuture(known)
                : info(on, key, "replication")
                        .map(info -> info.contains("state=online") ? server.replicas() : 0)
                        .onSuccess(needed -> on.replicas.put(key, needed));
    }

    /** In a Cluster, from the master that has this key. */
    private Future<String> info(Line on, String key, String section) {
        return send(on, List.of(Request.cmd(Command.EXISTS, key), Request.cmd(Command.INFO, section)))
                .map(replies -> replies.getLast().toString());
    }

    private Future<List<Response>> evaluate(
            Line on, Script script, List<String> keys, List<String> arguments, List<Request> after, boolean whole) {
        return (script.takesRunId() ? runId(on, keys.getFirst()) : Future.succeededFuture(""))
                .compose(runId -> {
                    Request request = (whole
                                    ? Request.cmd(Command.EVAL).arg(script.source())
                                    : Request.cmd(Command.EVALSHA).arg(script.sha1()))
                            .arg(keys.size());
                    keys.forEach(request::arg);
                    arguments.forEach(request::arg);
                    List<Request> requests = new ArrayList<>(after);
                    requests.addFirst(script.takesRunId() ? request.arg(runId) : request);
                    return send(on, requests);
                })
                .recover(failure -> {
                    if (whole || !String.valueOf(failure.getMessage()).contains("NOSCRIPT")) {
                        return Future.failedFuture(failure);
                    }
                    // Behind a proxy, this may be the only sign of a restart.
                    on.runIds.clear();
                    return evaluate(on, script, keys, arguments, after, true);
                });
    }

    /** A managed Redis lets no script call INFO, so the client asks. */
    private Future<String> runId(Line on, String key) {
        String master = clustered() ? key : "";
        String known = on.runIds.get(master);
        return known != null
                ? Future.succeededFuture(known)
                : info(on, key, "server")
                        .map(info -> RedisServer.field(info, "run_id"))
                        .onSuccess(runId -> on.runIds.put(master, runId));
    }

    /** In a Cluster always a batch, which stays on one master and follows no redirect behind our back. */
    private Future<List<Response>> send(Line on, List<Request> requests) {
        RedisConnection connection = on.link.connection();
        Future<List<Response>> replies = requests.size() > 1 || clustered()
                ? connection.batch(requests).map(Collections::<Response>unmodifiableList)
                : connection.send(requests.getFirst()).map(Collections::<Response>singletonList);
        return replies.timeout(RedisServer.DEADLINE_MILLIS, TimeUnit.MILLISECONDS)
                .onFailure(failure -> {
                    if (failure instanceof Response
                            ? ELSEWHERE.matcher(failure.toString()).find()
                            : !isQueueFull(failure)) {
                        doubt(on, failure);
                    }
                });
    }

    private static boolean isQueueFull(Throwable failure) {
        return String.valueOf(failure.getMessage()).contains("queue is full");
    }

    private Future<Response> on(Function<Line, Future<Response>> call) {
        Line current = line;
        // A Cluster's other masters go on serving until the new connection is there.
        return current == null || (current.doubted.get() && !clustered())
                ? Future.failedFuture(whyDown)
                : call.apply(current).recover(failure -> Future.failedFuture(new Outage("Redis", failure)));
    }

    private void doubt(Line doubted, Throwable cause) {
        if (!doubted.doubted.get()) {
            whyDown = new Outage("Redis", cause);
            doubted.doubted.set(true);
        }
    }

    private Future<?> mend() {
        Line old = line;
        mending = true;
        return (old == null || old.doubted.get() ? replace(old) : check(old))
                .otherwiseEmpty()
                .andThen(_ -> mending = false);
    }

    private Future<?> replace(@Nullable Line old) {
        return server.connect()
                .onFailure(failure -> whyDown = new Outage("Redis", failure))
                .onSuccess(link -> {
                    Line fresh =
                            new Line(link, new ConcurrentHashMap<>(), new ConcurrentHashMap<>(), new AtomicBoolean());
                    link.connection()
                            .exceptionHandler(failure -> doubt(fresh, failure))
                            .endHandler(_ -> doubt(fresh, new EOFException("the connection was closed")));
                    line = fresh;
                    if (old != null) {
                        old.link.client().close();
                    }
                });
    }

    private Future<?> check(Line current) {
        // A proxy keeps the connection through a failover, so a run id is not believed for long.
        if (!clustered() || current.runIds.size() > MAX_RUN_IDS) {
            current.runIds.clear();
        }
        current.replicas.values().removeIf(needed -> needed == 0 || current.replicas.size() > MAX_RUN_IDS);
        // A master that was replaced answers as one for ten seconds more.
        return !server.watched()
                ? Future.succeededFuture()
                : server.master().onSuccess(master -> {
                    if (!current.link.hosts().contains(master)) {
                        doubt(current, new IllegalStateException("the Sentinels have named another master"));
                    }
                });
    }
}
