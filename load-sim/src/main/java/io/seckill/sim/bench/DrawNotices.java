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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * A draw tells its entrants through a mail server that takes 500 a second, with {@link MailTurns} beside it. There are
 * 10,000 entrants for each of a run's seconds, of whom one in a hundred wins.
 */
final class DrawNotices implements Scenario {
    static final int RATE = 500;
    private static final int ENTRANTS_PER_SECOND = 10_000;

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final Set<String> told = new HashSet<>();
    private int winners;
    private int losersBeforeLastWinner;
    private long firstNanos;
    private long lastNanos;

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
            List<MailTurns.Pair> pairs = new ArrayList<>();
            long heldBackMillis = 0;
            for (int run = 0; run < rig.options().runs && told() < entrants; run++) {
                MailTurns turns = MailTurns.run(rig, this::told);
                turns.pairs()
                        .forEach(pair -> rig.note(
                                "turn",
                                Figure.number(pair.beside()) + " orders/s beside the mail, then "
                                        + Figure.number(pair.alone())));
                pairs.addAll(turns.pairs());
                heldBackMillis += turns.heldBackMillis();
            }
            awaitTold(entrants);
            if (pairs.isEmpty()) {
                throw new HarnessFailure("The mail ended before a sale had run beside it. Ask for more seconds.");
            }
            return List.of(
                    mailRate(rig, server, entrants, heldBackMillis),
                    Figure.atLeast(
                            0.9,
                            "all-win beside it, orders/s",
                            mean(pairs, MailTurns.Pair::beside),
                            "alone",
                            mean(pairs, MailTurns.Pair::alone)));
        }
    }

    private static double mean(List<MailTurns.Pair> pairs, ToDoubleFunction<MailTurns.Pair> side) {
        return pairs.stream().mapToDouble(side).average().orElseThrow();
    }

    private synchronized void count(Mail mail) {
        lastNanos = System.nanoTime();
        if (told.isEmpty()) {
            firstNanos = lastNanos;
        }
        if (told.add(mail.to()) && mail.header("X-Seckill-Notice").equals("won")) {
            losersBeforeLastWinner = told.size() - ++winners;
        }
    }

    private synchronized int told() {
        return told.size();
    }

    private synchronized Figure mailRate(Rig rig, MailStandIn server, int entrants, long heldBackMillis) {
        if (winners != entrants / 100) {
            throw new HarnessFailure(winners + " winners were told, of " + entrants / 100);
        }
        rig.note(
                "mail",
                "%d told; %d losers before the last winner; %d deferred; %d twice"
                        .formatted(entrants, losersBeforeLastWinner, server.deferred(), server.repeats()));
        return Figure.atLeast(
                0.9,
                "mails/s",
                entrants * 1e3 / ((lastNanos - firstNanos) / 1e6 - heldBackMillis),
                "server's limit",
                RATE);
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
