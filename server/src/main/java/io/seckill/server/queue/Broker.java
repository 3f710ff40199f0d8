package io.seckill.server.queue;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Tls;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Opens channels to RabbitMQ, each on a connection of its own that is thrown away at its first failure. */
public final class Broker {
    private static final int DEADLINE_MILLIS = 3000;
    private static final int HEARTBEAT_SECONDS = 2;

    /** A queue that nobody reads sheds its oldest messages, which the outbox still has. */
    private static final Map<String, Object> QUORUM =
            Map.of("x-queue-type", "quorum", "x-max-length-bytes", 256 << 20, "x-delivery-limit", 1000);

    private final List<ConnectionFactory> nodes;
    private final String namespace;
    private final AtomicInteger turn =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(1024));

    public Broker(Settings settings) {
        namespace = settings.namespace();
        nodes = settings.url(
                "SECKILL_RABBITMQ_URL",
                "amqp://user:password@host:port/vhost, or several joined by commas",
                urls -> Arrays.stream(urls.split(","))
                        .map(url -> factory(url, settings))
                        .toList());
    }

    private static ConnectionFactory factory(String url, Settings settings) {
        ConnectionFactory factory = new ConnectionFactory();
        try {
            if (url.startsWith("amqps:")) {
                // Left to itself, the client would trust any certificate.
                factory.useSslProtocol(Tls.trusting(settings));
                factory.enableHostnameVerification();
            }
            factory.setUri(url);
        } catch (URISyntaxException | GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException(e);
        }
        factory.setAutomaticRecoveryEnabled(false);
        factory.setConnectionTimeout(DEADLINE_MILLIS);
        factory.setHandshakeTimeout(DEADLINE_MILLIS);
        factory.setChannelRpcTimeout(DEADLINE_MILLIS);
        factory.setRequestedHeartbeat(HEARTBEAT_SECONDS);
        factory.setThreadFactory(task -> {
            Thread thread = new Thread(task, "amqp");
            thread.setDaemon(true);
            return thread;
        });
        factory.setExceptionHandler(new ForgivingExceptionHandler() {
            @Override
            public void handleUnexpectedConnectionDriverException(Connection connection, Throwable failure) {
                // The job that owns the connection reports it, once.
            }
        });
        return factory;
    }

    List<String> queues(Lane lane) {
        return lane.queues(namespace);
    }

    /** Declares the lane's queues, so that a wiped broker gets them back. */
    Channel open(Lane lane, String purpose) throws IOException, TimeoutException {
        var connection =
                nodes.get(Math.floorMod(turn.getAndIncrement(), nodes.size())).newConnection("seckill-" + purpose);
        try {
            Channel channel = connection.createChannel();
            for (String queue : queues(lane)) {
                channel.queueDeclare(queue, true, false, false, QUORUM);
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            connection.abort(100);
            throw e;
        }
    }

    static void discard(@Nullable Channel channel) {
        if (channel != null) {
            channel.getConnection().abort(200);
        }
    }
}
