package io.seckill.server.bench;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.SignIn;
import io.seckill.model.account.SsoExchange;
import io.seckill.model.client.HttpConnection;
import io.seckill.server.auth.Argon2;
import io.seckill.server.token.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Real shoppers sign in: with a password, and with a token of the merchant's, of whom most have been seen before. */
final class SignIns implements Scenario {
    private static final int WITH_PASSWORD = 2_000;
    private static final int WITH_TOKEN = 100_000;
    private static final int HASH_WARM_UP_SECONDS = 3;
    private static final String ISSUER = "bench";

    private final String password = Secrets.next();
    private final String sharedKey = Secrets.next();

    @Override
    public String name() {
        return "sign-in";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        turnOnSingleSignOn(rig);
        return List.of(passwords(rig), exchanges(rig));
    }

    private void turnOnSingleSignOn(Rig rig) throws IOException, InterruptedException {
        Map<String, String> settings = rig.options().settings;
        Map<String, String> sso = Map.of(
                "SECKILL_SSO_ISSUER", ISSUER, "SECKILL_SSO_AUDIENCE", ISSUER, "SECKILL_SSO_SHARED_KEY", sharedKey);
        settings.putAll(sso);
        rig.restartNode();
        settings.keySet().removeAll(sso.keySet());
    }

    private Figure passwords(Rig rig) throws Exception {
        String hash = Argon2.hash(password);
        addShoppers(rig, hash);
        List<Double> raw = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        try (Requests requests = requests(rig, WITH_PASSWORD, this::signIn)) {
            hashesPerSecond(hash, HASH_WARM_UP_SECONDS);
            signInFor(rig, "warm-up", requests, HASH_WARM_UP_SECONDS);
            for (int run = 0; run < rig.options().runs; run++) {
                raw.add(hashesPerSecond(hash, rig.options().seconds));
                rig.note("Argon2id", Figure.number(raw.get(run)) + " hashes/s on all cores");
                node.add(signInFor(rig, "password", requests, rig.options().seconds));
            }
        }
        return Figure.atLeast(
                0.8, "password sign-ins/s", Wrk.medianRate(node), "raw Argon2id", Figure.median(raw, rate -> rate));
    }

    private Wrk.Result signInFor(Rig rig, String label, Requests requests, int seconds) throws Exception {
        Wrk.Result result = rig.driveNode(label, requests, Wrk.Order.REPEAT, seconds);
        // Answered only once the hashes that wrk left in the queue are done.
        try (HttpConnection last = new HttpConnection(rig.node().port())) {
            last.send(signIn(1));
            last.receive();
        }
        return result;
    }

    private Figure exchanges(Rig rig) throws Exception {
        List<Wrk.Result> bare = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        try (Requests requests = exchangeRequests(rig)) {
            rig.driveNode("warm-up", requests, Wrk.Order.REPEAT, rig.options().warmUpSeconds);
            for (int run = 0; run < rig.options().runs; run++) {
                bare.add(rig.driveBare(requests));
                node.add(rig.driveNode("exchange", requests, Wrk.Order.REPEAT, rig.options().seconds));
            }
        }
        return Figure.atLeast(0.15, "token exchanges/s", Wrk.medianRate(node), "bare", Wrk.medianRate(bare));
    }

    private Requests exchangeRequests(Rig rig) throws IOException {
        Vertx vertx = Vertx.vertx();
        try {
            JWTAuth provider = JWTAuth.create(
                    vertx,
                    new JWTAuthOptions()
                            .addPubSecKey(
                                    new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(sharedKey)));
            JWTOptions claims =
                    new JWTOptions().setIssuer(ISSUER).addAudience(ISSUER).setExpiresInMinutes(600);
            return requests(
                    rig,
                    WITH_TOKEN,
                    number -> post(
                            "/api/sessions/sso",
                            number,
                            new SsoExchange(provider.generateToken(
                                    new JsonObject().put("sub", "customer-" + number), claims))));
        } finally {
            vertx.close().await();
        }
    }

    private double hashesPerSecond(String hash, int seconds) throws Exception {
        Callable<Double> core = () -> {
            long startNanos = System.nanoTime();
            int count = 0;
            while (System.nanoTime() - startNanos < TimeUnit.SECONDS.toNanos(seconds)
                    && Argon2.matches(password, hash)) {
                count++;
            }
            return count * 1e9 / (double) (System.nanoTime() - startNanos);
        };
        int cores = Runtime.getRuntime().availableProcessors();
        ExecutorService threads = Executors.newFixedThreadPool(cores);
        try {
            double total = 0;
            for (var rate : threads.invokeAll(Collections.nCopies(cores, core))) {
                total += rate.get();
            }
            return total;
        } finally {
            threads.shutdown();
        }
    }

    private static void addShoppers(Rig rig, String hash) throws SQLException {
        try (Connection ledger = rig.connectToLedger();
                PreparedStatement insert =
                        ledger.prepareStatement("INSERT INTO shoppers (id, phone, password_hash) VALUES (?, ?, ?)")) {
            ledger.setAutoCommit(false);
            for (int number = 1; number <= WITH_PASSWORD; number++) {
                insert.setLong(1, Ids.next());
                insert.setString(2, phone(number));
                insert.setString(3, hash);
                insert.addBatch();
            }
            insert.executeBatch();
            ledger.commit();
        }
    }

    private static Requests requests(Rig rig, int count, IntFunction<String> request) throws IOException {
        return Requests.write(
                Files.createTempFile(rig.options().parentFolder, "requests", ""),
                List.of(),
                IntStream.rangeClosed(1, count).mapToObj(request).iterator());
    }

    private String signIn(int number) {
        return post("/api/sessions", number, new SignIn(phone(number), password));
    }

    private static String phone(int number) {
        return "+86" + (13_900_000_000L + number);
    }

    private static String post(String path, int number, Record body) {
        String json = Json.text(body);
        return "POST " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Forwarded-For: " + Shopper.addressOf(number)
                + "\r\nContent-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n" + json;
    }
}
