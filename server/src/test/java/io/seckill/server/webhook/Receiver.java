package io.seckill.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A merchant's endpoint on the loopback interface. */
public final class Receiver implements AutoCloseable {
    /** As a status: the request is left unanswered. */
    public static final int SILENCE = 0;

    public record Received(String target, Map<String, List<String>> headers, String body) {
        String id() {
            return headers.get("webhook-id").get(0);
        }

        public WebhookMessage message() {
            return Json.read(body, WebhookMessage.class);
        }
    }

    public final List<Received> received = new CopyOnWriteArrayList<>();
    public volatile int status = 204;
    private final HttpServer server;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    private void answer(HttpExchange exchange) throws IOException {
        int answer = status;
        Map<String, List<String>> headers = new HashMap<>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
        received.add(new Received(
                exchange.getRequestURI().toString(),
                headers,
                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        if (answer != SILENCE) {
            exchange.getResponseHeaders().add("Location", "/moved");
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        }
    }

    public String url() {
        return "http://localhost:" + server.getAddress().getPort() + "/hook?key=a%20b";
    }

    public int count() {
        return received.size();
    }

    List<WebhookMessage> about(TestSale sale) {
        return received.stream()
                .map(Received::message)
                .filter(message -> sale.id().equals(message.data().saleId()))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
