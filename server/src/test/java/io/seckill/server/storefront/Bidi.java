package io.seckill.server.storefront;

import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** A connection in WebDriver BiDi, the W3C's protocol that Chromium and Firefox both speak: commands and events as JSON. */
final class Bidi implements WebSocket.Listener {
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused(String message) {
            super(message);
        }
    }

    static final Duration PATIENCE = Duration.ofSeconds(Integer.getInteger("patience", 60));

    /** The parameters of those that were subscribed to. */
    final List<JsonObject> events = new CopyOnWriteArrayList<>();

    private final Map<Integer, CompletableFuture<JsonObject>> awaited = new ConcurrentHashMap<>();
    private final StringBuilder arriving = new StringBuilder();
    private final WebSocket socket;
    private int lastId;

    Bidi(HttpClient client, String address) {
        socket = client.newWebSocketBuilder()
                .buildAsync(URI.create(address), this)
                .join();
    }

    JsonObject send(String method, JsonObject parameters) {
        return send(method, parameters, PATIENCE);
    }

    synchronized JsonObject send(String method, JsonObject parameters, Duration patience) {
        CompletableFuture<JsonObject> future = new CompletableFuture<>();
        awaited.put(++lastId, future);
        socket.sendText(
                        JsonObject.of("id", lastId, "method", method, "params", parameters)
                                .encode(),
                        true)
                .join();
        JsonObject answer = future.completeOnTimeout(
                        JsonObject.of("error", "no answer"), patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (answer.containsKey("error")) {
            throw new Refused(method + ": " + answer.getString("error") + ": " + answer.getString("message"));
        }
        return answer.getJsonObject("result");
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        arriving.append(part);
        if (last) {
            JsonObject message = new JsonObject(arriving.toString());
            arriving.setLength(0);
            if (message.getString("type").equals("event")) {
                events.add(message.getJsonObject("params"));
            } else {
                awaited.remove(message.getInteger("id")).complete(message);
            }
        }
        from.request(1);
        return null;
    }
}
