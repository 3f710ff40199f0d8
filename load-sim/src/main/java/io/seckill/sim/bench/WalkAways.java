package io.seckill.sim.bench;

import io.seckill.model.Session;
import io.seckill.model.order.Purchase;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.PoolOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A fair start with the default terms, at its true length, whose every third entrant has closed the page. */
final class WalkAways implements Scenario {
    private static final int UNITS = 1000;
    private static final int ENTRANTS = 3000;
    private static final int PAID_UNITS = UNITS * 99 / 100;
    private static final Duration TARGET = Duration.ofMinutes(8);

    /** Within the life of the checkout's token. */
    private static final Duration PATIENCE = Duration.ofMinutes(12);

    @Override
    public String name() {
        return "walk-away";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        Lobby lobby = new Lobby(rig, UNITS);
        List<WaitingPage> pages = enter(rig, lobby);
        rig.note("lobby", ENTRANTS + " for " + UNITS + " units, and " + pages.size() + " stay; " + WaitingPage.PERSON);
        Instant start = lobby.startIn(Duration.ofSeconds(8));
        Duration taken = WaitingPage.whileOpen(pages, () -> untilPaid(rig, lobby, start));
        rig.note("line", lobby.line().counts().toString());
        lobby.verify(ENTRANTS);
        return List.of(Figure.atMost(
                1, "s until 99% are paid", (double) taken.toSeconds(), "limit", (double) TARGET.toSeconds()));
    }

    private static List<WaitingPage> enter(Rig rig, Lobby lobby) throws InterruptedException {
        RealShop real = new RealShop(rig, ENTRANTS);
        HttpClient http = rig.vertx().createHttpClient(new PoolOptions().setHttp1MaxSize(Wrk.CONNECTIONS));
        WaitingPage.Shop shop = new WaitingPage.Shop(lobby.saleId(), rig.admin().accessToken());
        List<WaitingPage> pages = new ArrayList<>();
        for (int number = 0; number < ENTRANTS; number++) {
            Shopper shopper = real.shopper(lobby.saleId(), number, number);
            Visitor visitor = new Visitor(http, rig.node().port(), shopper.address(), 1);
            Purchase entry = visitor.post(
                    "/api/sales/" + lobby.saleId() + "/buy/" + shopper.path(), shopper.token(), null, Purchase.class);
            if (number % 3 != 0) {
                pages.add(new WaitingPage(
                        shop, visitor, pages.size(), new Session(shopper.token(), null, 0), entry.orderId()));
            }
        }
        return pages;
    }

    private static Duration untilPaid(Rig rig, Lobby lobby, Instant start) throws InterruptedException {
        try (Sql ledger = rig.connectToLedger()) {
            for (int second = 1; second <= PATIENCE.toSeconds(); second++) {
                WaitingPage.sleepUntil(start.plusSeconds(second));
                long paid = ledger.number("SELECT paid FROM sales WHERE id = ?", lobby.number());
                if (paid >= PAID_UNITS) {
                    return Duration.between(start, Instant.now());
                } else if (second % 60 == 0) {
                    rig.note("minute " + second / 60, paid + " paid");
                }
            }
        }
        throw new HarnessFailure("Under 99% of the stock was paid after " + PATIENCE.toMinutes() + " minutes.");
    }
}
