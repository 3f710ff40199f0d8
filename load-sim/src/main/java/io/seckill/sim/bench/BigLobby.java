package io.seckill.sim.bench;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.draw.Ranking;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A fair start for 10,000 units: from {@code startsAt} until the public line tells the last first winner to claim. */
final class BigLobby implements Scenario {
    private record Turn(String orderId, long shopperId) {}

    @Override
    public String name() {
        return "fair-start";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int most = Lobby.mostEntries(rig);
        int units = most / Lobby.ENTRIES_PER_UNIT;
        int fewer = Math.min(most, 100_000);
        rig.note("warm-up", Figure.number(secondsToStart(rig, fewer, units)) + " s for the node's first start");
        return List.of(start(rig, fewer, units, 2), start(rig, most, units, 8));
    }

    private static Figure start(Rig rig, int entries, int units, int limitSeconds) throws Exception {
        return Figure.atMost(
                1,
                "s, " + Figure.number(entries) + " entered",
                secondsToStart(rig, entries, units),
                "limit",
                limitSeconds);
    }

    private static double secondsToStart(Rig rig, int entries, int units) throws Exception {
        Lobby lobby = new Lobby(rig, units);
        BigDraw.enter(rig, lobby.number(), entries);
        Visitor page = new Visitor(rig.vertx().createHttpClient(), rig.node().port(), Shopper.addressOf(entries), 1);
        String sale = "/api/sales/" + lobby.saleId();

        Instant start = lobby.startIn(Duration.ofSeconds(3));
        Map<String, Duration> before = rig.beginRun();
        WaitingPage.sleepUntil(start);
        Lobby.await(
                () -> page.get(sale + "/line", null, LineStatus.class)
                                .of(lobby.saleId())
                                .counts()
                                .turns()
                        >= units,
                "The winners did not get their turns");
        double seconds = Duration.between(start, Instant.now()).toMillis() / 1e3;
        rig.endRun(Figure.number(entries), before, "");

        Turn last = lastTurn(rig, lobby, units);
        String token = new Passes(rig.vertx(), rig.setting("SECKILL_SECRET")).token(last.shopperId);
        page.send(HttpMethod.POST, sale + "/orders/" + last.orderId + "/claim", token, "");
        lobby.verify(entries);
        // Its turns would otherwise pass on during the next start.
        rig.admin().sales().act(lobby.saleId(), SaleAction.PAUSE);
        return seconds;
    }

    private static Turn lastTurn(Rig rig, Lobby lobby, int units) {
        String key = requireNonNull(lobby.line().key());
        try (Sql ledger = rig.connectToLedger()) {
            List<Turn> turns = ledger.list(
                    "SELECT serial, shopper_id FROM orders WHERE sale_id = ? AND status = 'held'",
                    row -> new Turn(Ids.formatOrder(lobby.number(), row.getLong(1)), row.getLong(2)),
                    lobby.number());
            if (turns.size() != units) {
                throw new HarnessFailure("The line told of " + units + " turns, and the ledger has " + turns.size());
            }
            return Collections.max(turns, Comparator.comparing(turn -> Ranking.score(key, turn.orderId)));
        }
    }
}
