package io.seckill.server.order;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.ServiceUrl;
import io.seckill.server.platform.Settings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.rabbitmq.RabbitMQOptions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** The RabbitMQ nodes that {@code SECKILL_RABBITMQ_URL} names, and this installation's queues on them. */
public final class Broker {
    /** RabbitMQ advises 5 to 20. A broker that has stopped is found sooner, by the deadline of each call. */
    static final int HEARTBEAT_SECONDS = 10;

    /** A queue that nobody reads sheds its oldest messages, which the outbox still has. */
    private static final JsonObject QUORUM =
            JsonObject.of("x-queue-type", "quorum", "x-max-length-bytes", 256 << 20, "x-delivery-limit", 1000);

    private final Vertx vertx;
    private final List<RabbitMQOptions> nodes;
    private final String namespace;
    private final AtomicInteger turn =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(1024));

    public Broker(Vertx vertx, Settings settings) {
        this.vertx = vertx;
        namespace = settings.namespace();
        nodes = settings.url(
                "SECKILL_RABBITMQ_URL",
                "amqp://user:password@host:port/vhost, or several joined by commas",
                urls -> Arrays.stream(urls.split(",\\s*(?=amqps?://)"))
                        .map(url -> options(ServiceUrl.parse(url, "amqps?"), settings))
                        .toList());
    }

    static RabbitMQOptions options(ServiceUrl url, Settings settings) {
        boolean tls = url.scheme().equals("amqps");
        RabbitMQOptions options = new RabbitMQOptions()
                .setHost(url.onlyHost().bareName())
                .setPort(url.onlyHost().portOr(tls ? 5671 : 5672))
                .setUser(requireNonNullElse(url.user(), RabbitMQOptions.DEFAULT_USER))
                .setPassword(requireNonNullElse(url.password(), RabbitMQOptions.DEFAULT_PASSWORD))
                .setVirtualHost(url.path().isEmpty() ? "/" : url.path())
                .setConnectionTimeout(BrokerChannel.DEADLINE_MILLIS)
                .setHandshakeTimeout(BrokerChannel.DEADLINE_MILLIS)
                .setRequestedHeartbeat(HEARTBEAT_SECONDS)
                .setAutomaticRecoveryEnabled(false)
                .setReconnectAttempts(0)
                .setSsl(tls)
                .setHostnameVerificationAlgorithm("HTTPS");
        settings.servicesTrust().ifPresent(options::setTrustOptions);
        return options;
    }

    List<String> queues(Lane lane) {
        return lane.queues(namespace);
    }

    /** Declares the lane's queues, so that a wiped broker gets them back. Awaits. */
    BrokerChannel open(Lane lane, String purpose) {
        RabbitMQOptions node = nodes.get(Math.floorMod(turn.getAndIncrement(), nodes.size()));
        BrokerChannel channel = new BrokerChannel(new RabbitMQOptions(node).setConnectionName("seckill-" + purpose));
        // That fails only while the node stops.
        vertx.deployVerticle(channel, DeskVerticle.options())
                .recover(failure -> Future.failedFuture(new Outage("RabbitMQ", failure)))
                .await();
        try {
            channel.connect();
            queues(lane).forEach(queue -> declare(channel, queue));
            return channel;
        } catch (RuntimeException e) {
            channel.discard();
            throw e;
        }
    }

    /** Also tells how many messages and consumers the queue has. */
    static AMQP.Queue.DeclareOk declare(BrokerChannel channel, String queue) {
        return channel.call(client -> client.queueDeclare(queue, true, false, false, QUORUM));
    }
}
