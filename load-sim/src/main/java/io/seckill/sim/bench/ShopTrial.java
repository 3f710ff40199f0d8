package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.report.Export;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.StaffCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills the shop to one size, and times all there is to do in it. What can be done only once, or takes long, is done once. */
final class ShopTrial {
    private static final int PAYERS = 64;
    private static final int IDLE_SECONDS = 5;
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final String PAYING = "a payment for each 1,000 orders, from " + PAYERS + " clients";
    private static final String TELLING = "those payments, until their last webhook";
    private static final String EXPIRING = "expiring a hold for each 50 orders, all due at once";
    private static final String IDLING = "CPU in an idle second: ";
    private static final String AUDITING = "seckill audit";
    private static final String RESTARTING = "stopping the node and starting it in mid-sale";

    private final Rig rig;
    private final AdminClient admin;
    private final FilledShop shop;
    private final TimedClient client;
    private final Timings timings;

    ShopTrial(Rig rig, FilledShop shop, TimedClient client, Timings timings) {
        this.rig = rig;
        this.shop = shop;
        this.client = client;
        this.timings = timings;
        admin = rig.admin();
    }

    void run(Tour tour, Surroundings outside) throws Exception {
        Partner partner = outside.partner();
        client.as("key");
        importProducts();
        long big = fill(partner);
        draw();
        for (int visit = 0; visit < rig.options().runs + 2; visit++) {
            tour.visit(shop, big);
        }
        download();
        signInToRehearsal();
        client.call("POST /api/admin/webhooks/{failing}/resend");
        if (timings.wants(PAYING) || timings.wants(TELLING)) {
            pay(partner);
        }
        if (timings.wants(EXPIRING)) {
            expire();
        }
        if (timings.wants(IDLING)) {
            idle();
        }
        if (timings.wants(AUDITING)) {
            audit();
        }
        if (timings.wants(RESTARTING)) {
            long startNanos = System.nanoTime();
            rig.restartNode();
            timings.addSince(RESTARTING, startNanos);
        }
        RareCalls rare = new RareCalls(client, shop);
        if (timings.wants("POST /api/reminders/{undo}/cancel")) {
            rare.undoReminder(rig.vertx());
        }
        if (timings.wants("POST /api/admin/backups")) {
            rare.backUp();
        }
        if (timings.wants("POST /api/admin/restore/reopen")) {
            rare.reopen(outside.stripe());
            long startNanos = System.nanoTime();
            preload(big);
            timings.addSince("after the reopening, until the big sale has its gate", startNanos);
        }
        client.call("POST /api/admin/sales/{big}/end");
        long startNanos = System.nanoTime();
        shop.pruneSeries(big);
        timings.addSince("pruning the big sale's series", startNanos);
    }

    private void preload(long saleId) throws InterruptedException {
        StaffCalls.repeating(() -> admin.sales().act(Ids.SALE.format(saleId), SaleAction.PRELOAD));
    }

    private void importProducts() {
        byte[] file = IntStream.range(0, shop.many)
                .mapToObj(number -> shop.many + "-" + number + ",Kettle " + number + ",12.50,EUR,100000\n")
                .collect(Collectors.joining("", "sku,name,price,currency,stock\n", ""))
                .getBytes(UTF_8);
        client.upload("POST /api/admin/products/import/columns", "text/csv", file);
        client.upload("POST /api/admin/products/import of new products", "text/csv", file);
        client.upload("POST /api/admin/products/import again", "text/csv", file);
        client.call("GET /api/admin/products").keep("stocked", "/items/0/id");
    }

    private long fill(Partner partner) throws InterruptedException {
        shop.addShoppers(Ids.PRODUCT.parse(client.fill("{stocked}")));
        client.set("campaign", Ids.CAMPAIGN.format(shop.addOpenSales()));
        long big = shop.addBigSale();
        long startNanos = System.nanoTime();
        await(() -> shop.number(
                        "SELECT COUNT(*) FROM sales s JOIN gates g ON g.id = s.gate_id WHERE s.phase = 'live' AND NOT g.loaded")
                == 0);
        preload(big);
        timings.addSince("building the big sale's gate", startNanos);
        rig.rehearsals().alsoAudit(Ids.SALE.format(big));
        client.set("big", Ids.SALE.format(big));
        client.set("paid", FilledShop.order(big, shop.shoppers / 10 * 5));
        client.set("known", shop.phone(shop.shoppers / 2));
        client.set("buyer", Ids.SHOPPER.format(shop.shopperId(shop.shoppers / 2)));

        client.call("GET /api/sales/{big}");
        await(() -> shop.number("SELECT COUNT(*) FROM sale_requests WHERE sale_id = ?", big) > 0);
        shop.addSeries(big);
        String failing = admin.webhooks()
                .create(new NewWebhook(partner.url(), List.of(), false))
                .id();
        client.set("failing", failing);
        client.set("delivery", Ids.DELIVERY.format(shop.addLogs(Ids.WEBHOOK.parse(failing), big)));
        return big;
    }

    private void draw() throws InterruptedException {
        String saleId = Ids.SALE.format(shop.addDraw());
        client.set("draw", saleId);
        await(() -> admin.sales().draw(saleId).listHash() != null);
        client.call("POST /api/admin/sales/{draw}/draw", "{'outsideValue':'7'}");
        await(() -> admin.sales().draw(saleId).drawn());
    }

    private void download() {
        for (Export export : Export.values()) {
            client.get(
                    "/api/admin/sales/{big}/" + export.fileName(),
                    "/api/admin/campaigns/{campaign}/" + export.fileName());
        }
        client.call("POST /api/admin/rehearsals", "{'stock':10,'shoppers':{rehearsed}}")
                .keep("rehearsal", "/id");
        client.get("/api/admin/rehearsals/{rehearsal}/shoppers.csv");
        client.call("DELETE /api/admin/rehearsals/{rehearsal}");
    }

    private void signInToRehearsal() throws IOException {
        Shopper shopper = rig.rehearsals().shoppers(NewRehearsal.of(1, 1)).getFirst();
        client.set("rehearsal", shopper.saleId());
        client.set("token", shopper.token());
        client.as("token");
        client.call("POST /api/sales/{rehearsal}/rehearsal-sessions", "{'password':'{rehearsal}'}");
        client.as("key");
    }

    private void pay(Partner partner) throws Exception {
        int payments = shop.many / 20;
        long saleId = shop.addSaleOfHolds(payments);
        preload(saleId);
        String webhookId = admin.webhooks()
                .create(new NewWebhook(partner.url(), List.of(WebhookEvent.ORDER_PAID), true))
                .id();
        int expected = partner.webhooks() + payments;
        List<Callable<Object>> calls = IntStream.range(0, payments)
                .mapToObj(number -> FilledShop.order(saleId, number))
                .<Callable<Object>>map(id ->
                        () -> admin.orders().pay(id, new NewPayment(id, FilledShop.PRICE_MINOR, 0, 0, null)))
                .toList();
        ExecutorService payers = Executors.newFixedThreadPool(PAYERS);
        long startNanos = System.nanoTime();
        try {
            for (Future<Object> receipt : payers.invokeAll(calls)) {
                receipt.get();
            }
        } finally {
            payers.shutdownNow();
        }
        timings.addSince(PAYING, startNanos);
        await(() -> partner.webhooks() >= expected);
        timings.addSince(TELLING, startNanos);
        admin.webhooks().delete(webhookId);
    }

    private void expire() throws InterruptedException {
        long saleId = shop.addSaleOfHolds(shop.many);
        preload(saleId);
        shop.lapse(saleId, shop.many);
        long startNanos = System.nanoTime();
        await(() -> shop.number("SELECT held FROM sales WHERE id = ?", saleId) == 0);
        timings.addSince(EXPIRING, startNanos);
    }

    /** What the periodic jobs cost while nobody buys and a console watches all sales. */
    private void idle() throws IOException, InterruptedException {
        try (var stream = client.open("/api/admin/live")) {
            stream.readNBytes(1);
            Map<String, Double> before = cpuMillis();
            long startNanos = System.nanoTime();
            Thread.sleep(IDLE_SECONDS * 1000L);
            Map<String, Double> after = cpuMillis();
            double seconds = (double) (System.nanoTime() - startNanos) / 1e9;
            after.forEach(
                    (name, millis) -> timings.add(IDLING + name, (millis - before.getOrDefault(name, 0.0)) / seconds));
        }
    }

    private Map<String, Double> cpuMillis() {
        Map<String, Double> millis = new HashMap<>();
        rig.cpuTimes().forEach((name, time) -> millis.put(name, (double) time.toMillis()));
        return millis;
    }

    private void audit() throws IOException, InterruptedException {
        Path log = Files.createTempFile(rig.folder(), "audit", ".log");
        long startNanos = System.nanoTime();
        ChildJvm command = ChildJvm.seckill(
                List.of(),
                List.of("audit", "--url", admin.server().toString()),
                Map.of("SECKILL_API_KEY", client.fill("{key}")),
                0,
                log);
        try {
            await(() -> ProcessHandle.of(command.pid()).isEmpty());
        } finally {
            command.stop();
        }
        timings.addSince(AUDITING, startNanos);
        String output = Files.readString(log);
        if (!output.contains("All are balanced.")) {
            throw new HarnessFailure("The audit failed:\n" + output);
        }
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new HarnessFailure("The node did not finish its work in " + PATIENCE.toMinutes() + " minutes.");
            }
            Thread.sleep(20);
        }
    }
}
