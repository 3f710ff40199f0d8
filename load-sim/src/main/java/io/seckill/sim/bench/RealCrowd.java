package io.seckill.sim.bench;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.client.HttpConnection;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.sim.bench.Browsers.Exchange;
import io.seckill.sim.bench.Browsers.Visit;
import io.vertx.core.Future;
import io.vertx.core.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A sale as browsers meet it. Each shopper opens a connection, loads the sale's page with an empty cache, and goes
 * through captcha, path and buy; a winner then waits for the order. There is a unit for one in fifty.
 */
final class RealCrowd implements Scenario {
    private static final int SHOPPERS_PER_UNIT = 50;
    private static final int WARM_UP_SHOPPERS_PER_SECOND = 3000;
    private static final int LIMIT_SECONDS = 1800;
    private static final String WON = "held";
    private static final String LOST = "sold_out";
    private static final List<String> GOOD = List.of(WON, LOST);
    private static final Pattern ASSET = Pattern.compile("/assets/[^\"]+");

    @Override
    public String name() {
        return "real-crowd";
    }

    @Override
    public boolean overTls() {
        return true;
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        BenchOptions options = rig.options();
        List<String> assets = assets(rig.url());
        onNode(
                rig,
                "warm-up",
                assets,
                shoppers(rig, Math.min(options.shoppers, WARM_UP_SHOPPERS_PER_SECOND * options.warmUpSeconds)),
                options.warmUpSeconds);
        List<Visits> ours = new ArrayList<>();
        List<Visits> theirs = new ArrayList<>();
        for (int run = 0; run < options.runs; run++) {
            List<Shopper> shoppers = shoppers(rig, options.shoppers);
            ours.add(onNode(rig, "node", assets, shoppers, LIMIT_SECONDS));
            theirs.add(onNginx(rig, assets, shoppers, ours.getLast().result()));
        }
        List<Exchange> visit = ours.getLast()
                .result()
                .endings()
                .getOrDefault(WON, new Browsers.Ending(0, List.of()))
                .sample();
        rig.note(
                "a winner",
                visit.size() + " requests, "
                        + Figure.number(visit.stream()
                                .mapToInt(each -> each.body().length())
                                .sum())
                        + " bytes of bodies");
        return List.of(Figure.atMost(
                1,
                "CPU µs for a shopper",
                Figure.median(ours, Visits::cpuMicrosEach),
                "nginx",
                Figure.median(theirs, Visits::cpuMicrosEach)));
    }

    private static List<String> assets(URI shop) throws IOException {
        try (InputStream page = shop.resolve("/sale.html").toURL().openStream()) {
            return ASSET.matcher(new String(page.readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .map(MatchResult::group)
                    .toList();
        }
    }

    private static List<Shopper> shoppers(Rig rig, int count) throws IOException {
        int units = Math.ceilDiv(count, SHOPPERS_PER_UNIT);
        return rig.rehearsals().shoppers(new NewRehearsal(units, count, Pipeline.BATCHED, CaptchaKind.IMAGE, 3600, 1));
    }

    private static Visits onNode(Rig rig, String label, List<String> assets, List<Shopper> shoppers, int seconds)
            throws Exception {
        return rig.visitNode(
                label,
                GOOD,
                () -> Browsers.drive(
                        rig.vertx(),
                        rig.node().port(),
                        HttpVersion.HTTP_2,
                        shoppers.size(),
                        seconds,
                        visit -> shop(visit, assets, shoppers.get(visit.number))));
    }

    /** As many win as did at the node. */
    private static Visits onNginx(Rig rig, List<String> assets, List<Shopper> shoppers, Browsers.Result ours)
            throws Exception {
        try (Nginx nginx = new Nginx(rig, ours.endings())) {
            Browsers.Itinerary itinerary = visit -> shop(
                    visit.in(Nginx.folderOf(visit.number < ours.count(WON) ? WON : LOST)),
                    assets,
                    shoppers.get(visit.number));
            return Visits.measure(
                    rig,
                    "nginx",
                    nginx::cpuTime,
                    GOOD,
                    () -> Browsers.drive(
                            rig.vertx(), nginx.port(), HttpVersion.HTTP_2, shoppers.size(), LIMIT_SECONDS, itinerary));
        }
    }

    private static Future<String> shop(Visit visit, List<String> assets, Shopper shopper) {
        String sale = "/api/sales/" + shopper.saleId();
        return then(
                visit.get("/sale.html?id=" + shopper.saleId()),
                _ -> then(getAll(visit, assets), _ -> {
                    visit.signIn(shopper.token());
                    return then(getAll(visit, List.of("/api/shop", "/api/time", sale)), _ -> buy(visit, sale));
                }));
    }

    private static Future<String> buy(Visit visit, String sale) {
        return then(
                visit.get(sale + "/captcha"),
                captcha -> then(
                        visit.post(
                                sale + "/path",
                                Travellers.solution(captcha.body().toString())),
                        path -> then(
                                visit.post(sale + "/buy/" + field(path, "path") + "?quantity=1", ""),
                                purchase -> then(
                                        visit.get(sale + "/orders/" + field(purchase, "orderId") + "?wait=30"),
                                        order -> Future.succeededFuture(field(order, "status"))))));
    }

    /** Side by side. Gives the answer with the worst status. */
    private static Future<Exchange> getAll(Visit visit, List<String> paths) {
        return Future.all(paths.stream().map(visit::get).toList())
                .map(all -> all.<Exchange>list().stream()
                        .reduce((one, other) -> one.status() > other.status() ? one : other)
                        .orElseThrow());
    }

    /** A refusal ends the visit, with its code. */
    private static Future<String> then(Future<Exchange> call, Function<Exchange, Future<String>> next) {
        return call.compose(
                answer -> answer.status() < 300 ? next.apply(answer) : Future.succeededFuture(field(answer, "code")));
    }

    private static String field(Exchange answer, String name) {
        return requireNonNullElse(
                new HttpConnection.Answer(answer.status(), answer.body().toString()).field(name),
                answer.status() + " with no " + name);
    }
}
