package io.seckill.sim.bench;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.seckill.model.Ids;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backlog of {@code order.paid}, the largest message, goes to a receiver that checks each signature, beside an endpoint
 * that never answers. The time runs from switching the endpoint on until the last delivery is logged.
 */
final class Webhooks implements Scenario {
    private static final int EVENTS_PER_SECOND = 8000;
    private static final int PATIENCE_SECONDS = 300;
    private static final int POLL_MILLIS = 50;
    private static final List<WebhookEvent> PAID = List.of(WebhookEvent.ORDER_PAID);

    private final Set<String> received = ConcurrentHashMap.newKeySet();

    /** While there is none, the receiver answers 410, so that its events collect. */
    private volatile @Nullable Webhook verifier;

    @Override
    public String name() {
        return "webhooks";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        rig.options().settings.put("SECKILL_WEBHOOK_ALLOW", "127.0.0.1");
        rig.restartNode();
        rig.options().settings.remove("SECKILL_WEBHOOK_ALLOW");
        HttpServer receiver = rig.vertx()
                .createHttpServer()
                .requestHandler(this::receive)
                .listen(0, "127.0.0.1")
                .await();
        String origin = "http://127.0.0.1:" + receiver.actualPort();
        WebhooksApi api = rig.admin().webhooks();
        api.create(new NewWebhook(origin + "/silent", PAID, true));
        NewWebhook endpoint = new NewWebhook(origin + "/", PAID, true);
        String id = api.create(endpoint).id();
        BenchOptions options = rig.options();
        RealShop shop = new RealShop(rig, EVENTS_PER_SECOND * Math.max(options.seconds, options.warmUpSeconds));
        Till till = new Till(rig);
        List<Wrk.Result> bare = new ArrayList<>();
        List<Double> rates = new ArrayList<>();
        for (int run = 0; run <= options.runs; run++) {
            int seconds = run == 0 ? options.warmUpSeconds : options.seconds;
            try (Requests purchases = shop.purchases(AllWin.UNITS, EVENTS_PER_SECOND * seconds)) {
                String saleId = purchases.saleIds().getFirst();
                verifier = null;
                received.clear();
                Commits.measure(rig, "orders", purchases, seconds);
                till.pay("payments", saleId, seconds);
                double rate = deliver(rig, run == 0 ? "warm-up" : "webhooks", id, endpoint, saleId);
                if (run > 0) {
                    rates.add(rate);
                    bare.add(rig.driveBare(purchases));
                }
            }
        }
        return List.of(Figure.atLeast(
                0.1, "webhooks/s", Figure.median(rates, Double::doubleValue), "bare", Wrk.medianRate(bare)));
    }

    private double deliver(Rig rig, String label, String id, NewWebhook endpoint, String saleId) throws Exception {
        WebhooksApi api = rig.admin().webhooks();
        try (Sql ledger = rig.connectToLedger()) {
            await(() -> ledger.number("SELECT COUNT(*) FROM events") == 0
                    && ledger.number("SELECT gone FROM webhooks WHERE id = ?", Ids.WEBHOOK.parse(id)) == 1);
            long events = ledger.number("SELECT paid FROM sales WHERE id = ?", Ids.SALE.parse(saleId));
            // Those that got the 410 would wait for their next attempt.
            ledger.update(
                    "UPDATE webhook_deliveries SET due_at = 0 WHERE webhook_id = ? AND state = 'pending'",
                    Ids.WEBHOOK.parse(id));
            verifier = new Webhook(api.secret(id).get().secret());
            Map<String, Duration> before = rig.beginRun();
            long startNanos = System.nanoTime();
            api.edit(id, endpoint);
            await(() -> received.size() >= events
                    && api.list().stream().anyMatch(each -> each.id().equals(id) && each.waitingSince() == null));
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            rig.note(
                    label,
                    Figure.number(events / seconds) + " webhooks/s (" + Figure.number((double) events) + " in "
                            + Figure.number(seconds) + " s)");
            rig.endRun(label, before, "");
            return events / seconds;
        }
    }

    private void receive(HttpServerRequest request) {
        if (request.uri().equals("/")) {
            request.body()
                    .onSuccess(body -> request.response()
                            .setStatusCode(judge(request, body.toString()))
                            .end());
        }
    }

    private int judge(HttpServerRequest request, String body) {
        Webhook current = verifier;
        if (current == null) {
            return 410;
        }
        Map<String, List<String>> headers = Stream.of("webhook-id", "webhook-timestamp", "webhook-signature")
                .collect(Collectors.toMap(Function.identity(), request.headers()::getAll));
        try {
            current.verify(body, headers);
        } catch (WebhookVerificationException e) {
            return 401;
        }
        received.add(request.getHeader("webhook-id"));
        return 204;
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new HarnessFailure("The webhooks were not all delivered within " + PATIENCE_SECONDS + " s.");
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}
