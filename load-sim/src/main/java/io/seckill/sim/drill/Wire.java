package io.seckill.sim.drill;

import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import io.seckill.model.order.OrderStatus;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One thread's connections to the stage's nodes, where no answer is an answer too. */
final class Wire implements AutoCloseable {
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    /** The status is 0 where nothing came back in time. */
    record Reply(int status, JsonObject body) {
        boolean unknown() {
            return status == 0 || status == 429 || status == 503;
        }

        String orderId() {
            return body.getString("orderId");
        }

        OrderStatus orderStatus() {
            return Json.constant(OrderStatus.class, body.getString("status"));
        }
    }

    private final Stage stage;
    private final @Nullable HttpConnection[] connections = new HttpConnection[Stage.API_NODES];

    Wire(Stage stage) {
        this.stage = stage;
    }

    Reply get(int node, String path) {
        return send(node, "GET", path, null, Stage.OWN_ADDRESS, null);
    }

    Reply send(
            int node, String method, String path, @Nullable String token, String address, @Nullable JsonObject body) {
        try {
            HttpConnection connection = connectionTo(node);
            connection.send(HttpConnection.request(method, path, token, address, body == null ? "" : body.encode()));
            HttpConnection.Answer answer = connection.receive();
            return new Reply(answer.status(), new JsonObject(answer.body()));
        } catch (IOException _) {
            // A late answer must not be taken for the next call's.
            drop(node);
            return new Reply(0, new JsonObject());
        }
    }

    private HttpConnection connectionTo(int node) throws IOException {
        HttpConnection connection = connections[node];
        if (connection == null) {
            connection = new HttpConnection(stage.url(node).getPort(), DEADLINE);
            connections[node] = connection;
        }
        return connection;
    }

    private void drop(int node) {
        try (HttpConnection _ = connections[node]) {
            connections[node] = null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        for (int node = 0; node < connections.length; node++) {
            drop(node);
        }
    }
}
