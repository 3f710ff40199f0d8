package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.SignIn;
import io.seckill.model.account.SsoExchange;
import io.seckill.model.client.HttpConnection;
import io.seckill.sim.harness.Sql;
import io.seckill.sim.harness.TokenSigner;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Real shoppers sign in: with a password, and with a token of the merchant's, of whom most have been seen before. */
final class SignIns implements Scenario {
    private static final int WITH_PASSWORD = 2_000;
    private static final int WITH_TOKEN = 100_000;
    private static final int HASH_WARM_UP_SECONDS = 3;
    private static final int TOKEN_SECONDS = 1800;

    /** A token is good once, so each run gets its own. A faster node ends the run early, and its rate is still right. */
    private static final int TOKENS_PER_SECOND = 35_000;

    private static final String ISSUER = "bench";

    private final String sharedKey = UUID.randomUUID().toString();
    private int tokensSigned;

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
        String password = rig.setting("SECKILL_ADMIN_PASSWORD");
        RawArgon2 library = new RawArgon2(password, addShoppers(rig));
        List<Double> raw = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        try (Requests requests = requests(rig, WITH_PASSWORD, number -> signIn(number, password))) {
            library.hashesPerSecond(HASH_WARM_UP_SECONDS);
            signInFor(rig, "warm-up", requests, HASH_WARM_UP_SECONDS);
            for (int run = 0; run < rig.options().runs; run++) {
                raw.add(library.hashesPerSecond(rig.options().seconds));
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
            last.send(signIn(1, rig.setting("SECKILL_ADMIN_PASSWORD")));
            last.receive();
        }
        return result;
    }

    private Figure exchanges(Rig rig) throws Exception {
        List<Wrk.Result> bare = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        try (Requests requests = exchangeRequests(rig, rig.options().warmUpSeconds)) {
            rig.driveNode("warm-up", requests, Wrk.Order.ONCE, rig.options().warmUpSeconds);
        }
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = exchangeRequests(rig, rig.options().seconds)) {
                bare.add(rig.driveBare(requests));
                node.add(rig.driveNode("exchange", requests, Wrk.Order.ONCE, rig.options().seconds));
            }
        }
        return Figure.atLeast(0.3, "token exchanges/s", Wrk.medianRate(node), "bare", Wrk.medianRate(bare));
    }

    private Requests exchangeRequests(Rig rig, int seconds) throws IOException {
        TokenSigner provider = new TokenSigner(rig.vertx(), sharedKey.getBytes(UTF_8));
        long now = Instant.now().getEpochSecond();
        return requests(rig, TOKENS_PER_SECOND * seconds, _ -> {
            int number = tokensSigned++ % WITH_TOKEN + 1;
            JsonObject claims = JsonObject.of("sub", "customer-" + number, "iat", now, "exp", now + TOKEN_SECONDS)
                    .put("jti", Integer.toString(tokensSigned))
                    .put("aud", ISSUER)
                    .put("iss", ISSUER);
            return post("/api/sessions/sso", number, new SsoExchange(provider.sign(claims)));
        });
    }

    /** All get the admin's password, since the node has hashed that one already. Gives the hash. */
    private static String addShoppers(Rig rig) {
        try (Sql ledger = rig.connectToLedger()) {
            String hash = ledger.list(
                            "SELECT password_hash FROM staff WHERE username = 'admin'", row -> row.getString(1))
                    .getFirst();
            ledger.update("START TRANSACTION");
            for (int number = 1; number <= WITH_PASSWORD; number++) {
                ledger.update(
                        "INSERT INTO shoppers (id, phone, password_hash) VALUES (?, ?, ?)",
                        Ids.next(),
                        phone(number),
                        hash);
            }
            ledger.update("COMMIT");
            return hash;
        }
    }

    private static Requests requests(Rig rig, int count, IntFunction<String> request) throws IOException {
        return Requests.write(
                Files.createTempFile(rig.options().parentFolder, "requests", ""),
                List.of(),
                IntStream.rangeClosed(1, count).mapToObj(request).iterator());
    }

    private static String signIn(int number, String password) {
        return post("/api/sessions", number, SignIn.withPassword(phone(number), password));
    }

    private static String phone(int number) {
        return "+86" + (13_900_000_000L + number);
    }

    private static String post(String path, int number, Record body) {
        return HttpConnection.request("POST", path, null, Shopper.addressOf(number), Json.text(body));
    }
}
