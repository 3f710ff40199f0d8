package io.seckill.server.order;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.NoOpMetricsCollector;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.rabbitmq.RabbitMQClient;
import io.vertx.rabbitmq.RabbitMQOptions;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One RabbitMQ client, thrown away at its first failure. The client blocks, with no deadline, in the ordered tasks of
 * its caller's context, so each gets a verticle of its own. Undeploying that interrupts a write to a full socket.
 */
final class BrokerChannel extends VerticleBase {
    static final int DEADLINE_MILLIS = 3000;

    private final RabbitMQOptions options;
    private final AtomicInteger channelsOpened = new AtomicInteger();
    private volatile @Nullable RabbitMQClient client;
    private volatile @Nullable Connection connection;
    private volatile Trouble.@Nullable Kind alarm;
    private volatile boolean failed;

    /** The client tells of no alarm and cannot abort. Its hook for metrics is the public way to what can. */
    private final class Hooks extends NoOpMetricsCollector {
        @Override
        public void newConnection(Connection opened) {
            connection = opened;
            opened.addBlockedListener(
                    reason -> alarm = reason.contains("disk")
                            ? Trouble.Kind.RABBITMQ_DISK_ALARM
                            : Trouble.Kind.RABBITMQ_MEMORY_ALARM,
                    () -> alarm = null);
            if (failed) {
                opened.abort(0);
            }
        }

        @Override
        public void newChannel(Channel opened) {
            channelsOpened.incrementAndGet();
        }
    }

    BrokerChannel(RabbitMQOptions options) {
        this.options = options;
    }

    void connect() {
        RabbitMQClient fresh = RabbitMQClient.create(vertx, options.setMetricsCollector(new Hooks()));
        client = fresh;
        await(fresh::start);
    }

    /** Awaits. Any failure is an {@link Outage}, and the channel's end. */
    <T> T call(Function<RabbitMQClient, Future<T>> operation) {
        return await(() ->
                broken() ? Future.failedFuture("the connection was lost") : operation.apply(requireNonNull(client)));
    }

    private <T> T await(Supplier<Future<T>> operation) {
        Promise<T> result = Promise.promise();
        context.runOnContext(_ -> Futures.attempt(operation).onComplete(result));
        return result.future()
                .timeout(DEADLINE_MILLIS, TimeUnit.MILLISECONDS)
                .recover(failure -> {
                    failed = true;
                    return Future.failedFuture(new Outage("RabbitMQ", requireNonNullElse(failure.getCause(), failure)));
                })
                .await();
    }

    /** The client quietly replaces a closed channel with one that has no consumers and other delivery tags. */
    boolean broken() {
        RabbitMQClient current = client;
        return failed || current == null || !current.isOpenChannel() || channelsOpened.get() > 1;
    }

    /** Why the broker has stopped reading from this connection, if it has. */
    Trouble.@Nullable Kind alarm() {
        Connection current = connection;
        return current != null && current.isOpen() ? alarm : null;
    }

    void discard() {
        vertx.undeploy(deploymentID());
    }

    @Override
    public Future<?> stop() {
        failed = true;
        Connection open = connection;
        return open == null
                ? Future.succeededFuture()
                : vertx.executeBlocking(Executors.callable(() -> open.abort(200)), false)
                        .timeout(500, TimeUnit.MILLISECONDS)
                        .otherwiseEmpty();
    }
}
