package io.seckill.server.drill;

import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** HTTP to the stage's nodes, where no answer is an answer too. */
final class Wire {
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
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(DEADLINE)
            .build();

    Wire(Stage stage) {
        this.stage = stage;
    }

    Reply send(
            int node, String method, String path, @Nullable String token, String address, @Nullable JsonObject body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(stage.url(node).resolve(path))
                .timeout(DEADLINE)
                .header("Content-Type", "application/json")
                .header("X-Forwarded-For", address)
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body.encode()));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), new JsonObject(response.body()));
        } catch (IOException e) {
            return new Reply(0, new JsonObject());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Reply(0, new JsonObject());
        }
    }
}
