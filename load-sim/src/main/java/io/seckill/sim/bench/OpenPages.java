package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.model.account.SsoExchange;
import io.seckill.model.draw.Ranking;
import io.seckill.sim.harness.Sql;
import io.seckill.sim.harness.TokenSigner;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A million entries for 10,000 units, and a sample of their pages behind nginx, from the lobby until a minute after the
 * start. First winners cause most requests, so more of them are sampled, which the seed in the ledger makes possible.
 * Every token has lapsed by the start.
 */
final class OpenPages implements Scenario {
    private static final int ONE_WINNER_IN = 10;
    private static final int ONE_OTHER_IN = 330;
    private static final Duration IN_LOBBY = Duration.ofSeconds(12);
    private static final Duration IN_LINE = Duration.ofSeconds(60);
    private static final String ISSUER = "bench";

    private final String sharedKey = UUID.randomUUID().toString();

    /** In the order of the published list, since all serials are of one length. */
    private record Entries(long saleId, List<Long> serials) implements Ranking.Entries {
        @Override
        public int size() {
            return serials.size();
        }

        @Override
        public String id(int index) {
            return Ids.formatOrder(saleId, serials.get(index));
        }

        @Override
        public int quantity(int index) {
            return 1;
        }
    }

    @Override
    public String name() {
        return "open-pages";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        rig.restartNode(Map.of(
                "SECKILL_SSO_ISSUER", ISSUER, "SECKILL_SSO_AUDIENCE", ISSUER, "SECKILL_SSO_SHARED_KEY", sharedKey));
        int crowd = Lobby.mostEntries(rig);
        Lobby lobby = new Lobby(rig, crowd / Lobby.ENTRIES_PER_UNIT);
        BigDraw.enter(rig, lobby.number(), crowd);
        Path log = rig.folder().resolve("cache.log");
        Instant start;
        try (Nginx cache = Nginx.caching(rig, log)) {
            List<WaitingPage> pages = sample(rig, lobby, cache.port());
            rig.note(
                    "sample",
                    Figure.number(pages.size()) + " of " + Figure.number(crowd) + " pages, with one first winner in "
                            + ONE_WINNER_IN + "; " + WaitingPage.PERSON);
            start = lobby.startIn(IN_LOBBY);
            Map<String, Duration> before = rig.beginRun();
            WaitingPage.whileOpen(pages, () -> {
                WaitingPage.sleepUntil(start.plus(IN_LINE));
                return start;
            });
            rig.endRun("pages", before, "");
        }
        try (Stream<String> lines = Files.lines(log)) {
            return List.of(report(rig, Misses.read(lines, start)));
        }
    }

    private List<WaitingPage> sample(Rig rig, Lobby lobby, int cachePort) throws InterruptedException {
        HttpClient http = rig.vertx().createHttpClient(new PoolOptions().setHttp1MaxSize(Wrk.CONNECTIONS));
        WaitingPage.Shop shop = new WaitingPage.Shop(lobby.saleId(), rig.admin().accessToken());
        TokenSigner provider = new TokenSigner(rig.vertx(), sharedKey.getBytes(UTF_8));
        List<WaitingPage> pages = new ArrayList<>();
        try (Sql ledger = rig.connectToLedger()) {
            Entries entries = new Entries(
                    lobby.number(),
                    ledger.list(
                            "SELECT serial FROM orders WHERE sale_id = ? ORDER BY serial",
                            row -> row.getLong(1),
                            lobby.number()));
            String seed = ledger.list("SELECT seed FROM sales WHERE id = ?", row -> row.getString(1), lobby.number())
                    .getFirst();
            int units = entries.size() / Lobby.ENTRIES_PER_UNIT;
            int[] order = Ranking.draw(entries, seed, null, units).order();
            ledger.update("START TRANSACTION");
            for (int place = 0; place < order.length; ) {
                int standsFor = place < units ? ONE_WINNER_IN : ONE_OTHER_IN;
                String address = Shopper.addressOf(place + 1);
                Session session = signIn(new Visitor(http, rig.node().port(), address, 1), provider);
                ledger.update(
                        "UPDATE orders SET shopper_id = ? WHERE sale_id = ? AND serial = ?",
                        TokenSigner.shopperIn(session.accessToken()),
                        lobby.number(),
                        entries.serials.get(order[place]));
                pages.add(new WaitingPage(
                        shop,
                        new Visitor(http, cachePort, address, standsFor),
                        pages.size(),
                        session,
                        entries.id(order[place])));
                place += standsFor;
            }
            ledger.update("COMMIT");
        }
        return pages;
    }

    private static Session signIn(Visitor visitor, TokenSigner provider) throws InterruptedException {
        JsonObject claims = JsonObject.of("iss", ISSUER, "aud", ISSUER, "sub", visitor.address())
                .put("jti", visitor.address())
                .put("exp", Instant.now().plusSeconds(60).getEpochSecond());
        return visitor.post("/api/sessions/sso", null, new SsoExchange(provider.sign(claims)), Session.class);
    }

    private static Figure report(Rig rig, Misses misses) {
        rig.note("to the node", row("request", "in the sample", "for all pages", "peak second"));
        misses.byKind().forEach((kind, counted) -> rig.note("", row(kind, counted)));
        rig.note("", row("all", misses.total()));
        rig.note("", row("of these, before the start", misses.before(0).total()));
        return Figure.atMost(1, "requests, peak second", (double) misses.total().peak(), "limit", 5000);
    }

    private static String row(String name, Misses.Kind counted) {
        return row(
                name,
                Figure.number((double) counted.sampled()),
                Figure.number((double) counted.sum()),
                Figure.number((double) counted.peak()));
    }

    private static String row(String name, String sampled, String sum, String peak) {
        return String.format(Locale.ROOT, "%-42s %13s %14s %12s", name, sampled, sum, peak);
    }
}
