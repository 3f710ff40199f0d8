package io.seckill.sim.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.product.NewProduct;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.mail.MailStandIn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A draw tells its entrants through a mail server that takes 500 a second, with {@link AllWin} running beside it. There are
 * 10,000 entrants for each of a run's seconds, of whom one in a hundred wins. The machine drifts by more than the mail costs, so
 * each run beside the mail lies between two for which the mail is held back, and that time does not count against its rate.
 */
final class DrawNotices implements Scenario {
    static final int RATE = 500;
    private static final int ENTRANTS_PER_SECOND = 10_000;

    /** Longer than a round and the time for which it may be claimed ahead. */
    private static final long HOLD_MILLIS = 3000;

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private record Pair(double beside, double alone) {}

    private final Set<String> told = new HashSet<>();
    private int winners;
    private int losersBeforeLastWinner;
    private long firstNanos;
    private long lastNanos;
    private boolean released;
    private long heldBackNanos;

    @Override
    public String name() {
        return "notices";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int entrants = ENTRANTS_PER_SECOND * rig.options().seconds;
        try (MailStandIn server = new MailStandIn(rig.vertx()).limit(RATE).onMail(this::count)) {
            rig.admin()
                    .notices()
                    .setMail(new MailServer(
                            "127.0.0.1", server.port(), MailSecurity.NONE, null, null, "shop@example.com", RATE, 10));
            String saleId = openDraw(rig, entrants);
            AllWin.warmUp(rig);
            rig.admin().sales().act(saleId, SaleAction.END);
            awaitTold(entrants / 10);
            List<Pair> pairs = new ArrayList<>();
            double before = alone(rig);
            for (int run = 0; run < rig.options().runs; run++) {
                awaitTold(Math.min(entrants, told() + RATE));
                double beside = AllWin.run(rig, "beside", rig.options().seconds).perSecond();
                if (told() == entrants) {
                    throw new HarnessFailure("The mail ended before the last run did. Ask for fewer runs.");
                }
                double after = alone(rig);
                pairs.add(new Pair(beside, (before + after) / 2));
                before = after;
            }
            awaitTold(entrants);
            pairs.sort(Comparator.comparingDouble(pair -> pair.beside / pair.alone));
            Pair median = pairs.get((pairs.size() - 1) / 2);
            return List.of(
                    mailRate(rig, server, entrants),
                    Figure.atLeast(0.9, "all-win beside it, orders/s", median.beside, "alone", median.alone));
        }
    }

    /** Holds the mail back as another node's sending would: by taking the time that all nodes share. */
    private double alone(Rig rig) throws Exception {
        try (Sql ledger = rig.connectToLedger();
                ScheduledExecutorService holder = Executors.newSingleThreadScheduledExecutor()) {
            var _ = holder.scheduleAtFixedRate(
                    () -> ledger.update(
                            "UPDATE notice_pace SET busy_until = ?", System.currentTimeMillis() + HOLD_MILLIS),
                    0,
                    HOLD_MILLIS / 3,
                    TimeUnit.MILLISECONDS);
            Thread.sleep(HOLD_MILLIS);
            return AllWin.run(rig, "alone", rig.options().seconds).perSecond();
        } finally {
            release();
        }
    }

    private synchronized void release() {
        released = true;
    }

    private synchronized void count(Mail mail) {
        long nowNanos = System.nanoTime();
        if (told.isEmpty()) {
            firstNanos = nowNanos;
        } else if (released) {
            heldBackNanos += nowNanos - lastNanos;
            released = false;
        }
        lastNanos = nowNanos;
        if (told.add(mail.to()) && mail.header("X-Seckill-Notice").equals("won")) {
            losersBeforeLastWinner = told.size() - ++winners;
        }
    }

    private synchronized int told() {
        return told.size();
    }

    private synchronized Figure mailRate(Rig rig, MailStandIn server, int entrants) {
        if (winners != entrants / 100) {
            throw new HarnessFailure(winners + " winners were told, of " + entrants / 100);
        }
        rig.note(
                "mail",
                "%d told; %d losers before the last winner; %d deferred; %d twice"
                        .formatted(entrants, losersBeforeLastWinner, server.deferred(), server.repeats()));
        return Figure.atLeast(
                0.9, "mails/s", entrants * 1e9 / (lastNanos - firstNanos - heldBackNanos), "server's limit", RATE);
    }

    private void awaitTold(int count) throws InterruptedException {
        long movedNanos = System.nanoTime();
        for (int seen = 0; told() < count; Thread.sleep(100)) {
            if (told() > seen) {
                seen = told();
                movedNanos = System.nanoTime();
            } else if (System.nanoTime() - movedNanos > PATIENCE_NANOS) {
                throw new HarnessFailure("The mail stopped after " + seen + " entrants.");
            }
        }
    }

    private static String openDraw(Rig rig, int entrants) {
        AdminClient admin = rig.admin();
        int units = entrants / 100;
        String productId = admin.products()
                .create(new NewProduct("BENCH-" + Ids.next(), "Kettle", "", 5000, "EUR", units))
                .id();
        Instant start = Instant.now().minusSeconds(1);
        NewSale firstCome = NewSale.of(productId, RealShop.PRICE_MINOR, units, start, start.plus(Duration.ofHours(1)))
                .withPaymentWindow(NewSale.DRAW_WINDOW_SECONDS);
        ObjectNode terms = Json.MAPPER.valueToTree(firstCome);
        String saleId = admin.sales()
                .create(Json.read(terms.put("allocation", "draw").toString(), NewSale.class))
                .id();
        rig.rehearsals().alsoAudit(saleId);
        BigDraw.enter(rig, Ids.SALE.parse(saleId), entrants);
        try (Sql ledger = rig.connectToLedger()) {
            ledger.update(
                    "INSERT INTO shoppers (id, email) SELECT shopper_id, CONCAT('shopper', shopper_id, '@example.com') FROM orders WHERE sale_id = ?",
                    Ids.SALE.parse(saleId));
        }
        return saleId;
    }
}
