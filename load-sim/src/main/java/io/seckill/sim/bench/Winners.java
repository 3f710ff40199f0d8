package io.seckill.sim.bench;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * All winners of a sale go to pay at once, on two nodes, through a Stripe that allows 25 calls a second. The queue is
 * far longer than the payment window, so any hold whose clock runs while it waits will lapse.
 */
final class Winners implements Scenario {
    private static final int MOST = 5000;
    private static final int CALLS_PER_SECOND = 25;
    private static final int PAYMENT_WINDOW_SECONDS = 60;
    private static final int CONNECTIONS = 256;
    private static final Duration PATIENCE = Duration.ofMinutes(15);
    private static final int POLL_MILLIS = 100;

    private record Answer(int status, int retryAfterSeconds, String body) {}

    @Override
    public String name() {
        return "winners";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int winners = Math.min(rig.options().shoppers, MOST);
        // Behind the shoppers on their event loop, the stand-in would see evenly spaced calls in bunches.
        Vertx apart = Vertx.vertx();
        try (StripeStandIn stripe = StripeStandIn.start(apart);
                Sql ledger = rig.connectToLedger()) {
            stripe.faults().allow(CALLS_PER_SECOND);
            StripeNotices.connect(rig, stripe);
            List<String> nodes = List.of(
                    rig.url().toString(),
                    "http://127.0.0.1:" + rig.startSecondNode().port());
            stripe.notices()
                    .sendTo(nodes.stream()
                            .map(node -> node + StripeNotices.PATH)
                            .toArray(String[]::new));
            RealShop shop = new RealShop(rig, winners);
            String saleId = shop.openSale(winners, PAYMENT_WINDOW_SECONDS);
            HttpClient http = rig.vertx().createHttpClient(new PoolOptions().setHttp1MaxSize(CONNECTIONS));

            Map<String, Duration> before = rig.beginRun();
            Instant began = Instant.now();
            Instant limit = began.plus(PATIENCE);
            Map<String, Long> endings = together(IntStream.range(0, winners)
                    .mapToObj(number -> new Winner(
                                    rig.vertx(),
                                    http,
                                    nodes.get(number % 2),
                                    shop.shopper(saleId, number, number),
                                    limit)
                            .buyAndPay(stripe))
                    .toList());
            while (stripe.notices().underWay() > 0) {
                Thread.sleep(POLL_MILLIS);
            }
            double seconds = Duration.between(began, Instant.now()).toMillis() / 1e3;

            long paid = ledger.number("SELECT paid FROM sales WHERE id = ?", Ids.SALE.parse(saleId));
            long expired = ledger.number(
                    "SELECT COUNT(*) FROM orders WHERE sale_id = ? AND status = 'expired'", Ids.SALE.parse(saleId));
            long calls = stripe.faults().calls();
            long refused = stripe.faults().tooManyRequests();
            rig.note(
                    "winners",
                    endings + "; " + expired + " expired; " + stripe.books().size() + " charges; " + refused
                            + " calls got a 429");
            rig.endRun("winners", before, "");
            if (stripe.books().size() != paid) {
                throw new HarnessFailure(
                        "Stripe took " + stripe.books().size() + " payments for " + paid + " paid orders.");
            }
            return List.of(
                    Figure.atLeast(1, "orders paid", (double) paid, "winners", winners),
                    Figure.atLeast(1, "calls without a 429", (double) calls, "calls", (double) (calls + refused)),
                    Figure.atMost(
                            1.5,
                            "s until all have paid",
                            seconds,
                            "at the limit",
                            (double) winners / CALLS_PER_SECOND));
        } finally {
            apart.close().await();
        }
    }

    /** How many came to each ending. */
    private static Map<String, Long> together(List<Future<String>> visits) {
        Future.all(visits).await();
        return visits.stream().collect(Collectors.groupingBy(Future::result, TreeMap::new, Collectors.counting()));
    }

    /** It has no thread: collecting 5,000 stacks would pause the stand-in, which would then see its calls in bunches. */
    private record Winner(Vertx vertx, HttpClient http, String node, Shopper shopper, Instant limit) {

        Future<String> buyAndPay(StripeStandIn stripe) {
            return ask(HttpMethod.POST, "/buy/" + shopper.path(), "")
                    .compose(purchase -> purchase.status / 100 == 2
                            ? payOnceHeld("/orders/" + new JsonObject(purchase.body).getString("orderId"), stripe)
                            : Future.succeededFuture("purchase refused with " + purchase.status));
        }

        private Future<String> payOnceHeld(String order, StripeStandIn stripe) {
            return ask(HttpMethod.GET, order + "?wait=10", "")
                    .compose(result -> result.body.contains("\"status\":\"queued\"")
                                    && Instant.now().isBefore(limit)
                            ? payOnceHeld(order, stripe)
                            : ask(HttpMethod.POST, order + "/payments", "{\"provider\":\"stripe\"}")
                                    .map(way -> pay(way, stripe)));
        }

        private static String pay(Answer way, StripeStandIn stripe) {
            if (way.status != 200) {
                return "payment refused as " + new JsonObject(way.body).getString("code");
            }
            return stripe.pay(new JsonObject(way.body).getString("url")) ? "paid" : "found the page closed";
        }

        /** Asks again when told to, as the storefront does. */
        private Future<Answer> ask(HttpMethod method, String belowSale, String json) {
            RequestOptions options = new RequestOptions()
                    .setMethod(method)
                    .setAbsoluteURI(node + "/api/sales/" + shopper.saleId() + belowSale)
                    .setIdleTimeout(PATIENCE.toMillis())
                    .putHeader("Authorization", "Bearer " + shopper.token())
                    .putHeader("X-Forwarded-For", shopper.address())
                    .putHeader("Content-Type", "application/json");
            return http.request(options)
                    .compose(request -> request.send(json).compose(Winner::read))
                    .compose(answer ->
                            answer.retryAfterSeconds == 0 || Instant.now().isAfter(limit)
                                    ? Future.succeededFuture(answer)
                                    : vertx.timer(answer.retryAfterSeconds, TimeUnit.SECONDS)
                                            .compose(_ -> ask(method, belowSale, json)));
        }

        private static Future<Answer> read(HttpClientResponse response) {
            int retryAfterSeconds = Integer.parseInt(requireNonNullElse(response.getHeader("Retry-After"), "0"));
            return response.body().map(body -> new Answer(response.statusCode(), retryAfterSeconds, body.toString()));
        }
    }
}
