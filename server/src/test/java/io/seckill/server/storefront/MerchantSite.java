package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.seckill.server.fixture.Eventually;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** The merchant's own site, on loopback: it signs everyone in at once, and keeps what is posted to it. */
final class MerchantSite implements AutoCloseable {
    static final String ISSUER = "https://shop.example";
    static final String AUDIENCE = "seckill";

    record Post(Headers headers, String body) {}

    private final String sharedKey = UUID.randomUUID().toString();
    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final Vertx vertx = Vertx.vertx();
    private final HttpServer server;

    MerchantSite() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/sign-in", this::signIn);
        server.createContext("/", this::receive);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Of a node that uses this site for single sign-on, text messages and webhooks. */
    Map<String, String> settings() {
        return Map.of(
                "SECKILL_SSO_ISSUER",
                ISSUER,
                "SECKILL_SSO_AUDIENCE",
                AUDIENCE,
                "SECKILL_SSO_SHARED_KEY",
                sharedKey,
                "SECKILL_SSO_SIGN_IN_URL",
                url() + "/sign-in",
                "SECKILL_SMS_WEBHOOK_URL",
                url() + "/sms",
                "SECKILL_SMS_WEBHOOK_SECRET",
                "whsec_" + Base64.getEncoder().encodeToString(sharedKey.getBytes(UTF_8)),
                "SECKILL_WEBHOOK_ALLOW",
                "127.0.0.1");
    }

    /** For a customer who has never been seen. */
    String token() {
        PubSecKeyOptions key = new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(sharedKey);
        return JWTAuth.create(vertx, new JWTAuthOptions().addPubSecKey(key))
                .generateToken(
                        JsonObject.of("iss", ISSUER, "aud", AUDIENCE, "sub", "customer-" + UUID.randomUUID()),
                        new JWTOptions().setExpiresInMinutes(5));
    }

    /** Waits for the first post that holds all these texts. */
    Post received(String... texts) {
        return Eventually.get(
                () -> posts.stream()
                        .filter(post -> List.of(texts).stream().allMatch(post.body::contains))
                        .findFirst()
                        .orElse(null),
                Objects::nonNull);
    }

    String codeSentTo(String phone, String purpose) {
        return new JsonObject(received(phone, purpose).body)
                .getJsonObject("data")
                .getString("code");
    }

    private void signIn(HttpExchange exchange) throws IOException {
        Map<String, List<String>> query = new QueryStringDecoder(exchange.getRequestURI()).parameters();
        String back = query.get("return_to").get(0) + "#token=" + token() + "&state="
                + query.get("state").get(0);
        exchange.getResponseHeaders().add("Location", back);
        exchange.sendResponseHeaders(302, -1);
        exchange.close();
    }

    private void receive(HttpExchange exchange) throws IOException {
        posts.add(new Post(
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        exchange.sendResponseHeaders(204, -1);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
        vertx.close().await();
    }
}
