package io.seckill.sim.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.seckill.model.Json;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The merchant's side, on loopback: it takes the codes meant for shoppers' phones, and counts all other webhooks. */
final class Partner implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 30;
    private static final int BACKLOG = 256;

    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    private final BlockingQueue<String> codes = new LinkedBlockingQueue<>();
    private final AtomicInteger webhooks = new AtomicInteger();

    Partner() throws IOException {
        server.createContext("/", exchange -> {
            JsonNode code = Json.MAPPER.readTree(exchange.getRequestBody()).at("/data/code");
            if (code.isTextual()) {
                codes.add(code.asText());
            } else {
                webhooks.incrementAndGet();
            }
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    String nextCode() throws InterruptedException {
        String code = codes.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (code == null) {
            throw new HarnessFailure("No code was sent.");
        }
        return code;
    }

    int webhooks() {
        return webhooks.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
