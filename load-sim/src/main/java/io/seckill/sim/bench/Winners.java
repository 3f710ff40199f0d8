package io.seckill.sim.bench;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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
        try (StripeStandIn stripe = StripeStandIn.start(rig.vertx());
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
            Map<String, Integer> endings = together(IntStream.range(0, winners)
                    .<Callable<String>>mapToObj(number ->
                            () -> new Winner(http, nodes.get(number % 2), shop.shopper(saleId, number, number), limit)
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
        }
    }

    /** How many came to each ending. */
    private static Map<String, Integer> together(List<Callable<String>> visits) throws Exception {
        Map<String, Integer> endings = new TreeMap<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<String> visit : threads.invokeAll(visits)) {
                endings.merge(visit.get(), 1, Integer::sum);
            }
        }
        return endings;
    }

    private record Winner(HttpClient http, String node, Shopper shopper, Instant limit) {
        String buyAndPay(StripeStandIn stripe) throws InterruptedException {
            Answer purchase = ask(HttpMethod.POST, "/buy/" + shopper.path(), "");
            if (purchase.status / 100 != 2) {
                return "purchase refused with " + purchase.status;
            }
            String order = "/orders/" + new JsonObject(purchase.body).getString("orderId");
            while (Instant.now().isBefore(limit)
                    && ask(HttpMethod.GET, order + "?wait=10", "").body.contains("\"status\":\"queued\"")) {
                Thread.sleep(POLL_MILLIS);
            }
            Answer way = ask(HttpMethod.POST, order + "/payments", "{\"provider\":\"stripe\"}");
            if (way.status != 200) {
                return "payment refused as " + new JsonObject(way.body).getString("code");
            }
            return stripe.pay(new JsonObject(way.body).getString("url")) ? "paid" : "found the page closed";
        }

        /** Asks again when told to, as the storefront does. */
        private Answer ask(HttpMethod method, String belowSale, String json) throws InterruptedException {
            RequestOptions options = new RequestOptions()
                    .setMethod(method)
                    .setAbsoluteURI(node + "/api/sales/" + shopper.saleId() + belowSale)
                    .setIdleTimeout(PATIENCE.toMillis())
                    .putHeader("Authorization", "Bearer " + shopper.token())
                    .putHeader("X-Forwarded-For", shopper.address())
                    .putHeader("Content-Type", "application/json");
            while (true) {
                Answer answer = http.request(options)
                        .compose(request -> request.send(json)
                                .compose(response -> response.body()
                                        .map(body -> new Answer(
                                                response.statusCode(),
                                                Integer.parseInt(
                                                        requireNonNullElse(response.getHeader("Retry-After"), "0")),
                                                body.toString()))))
                        .await();
                if (answer.retryAfterSeconds == 0 || Instant.now().isAfter(limit)) {
                    return answer;
                }
                Thread.sleep(Duration.ofSeconds(answer.retryAfterSeconds));
            }
        }
    }
}
