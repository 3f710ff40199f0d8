package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.LiveSubscription;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.draw.LineStage;
import io.seckill.model.draw.Ranking;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FairStartTest {
    private static final Duration LEEWAY = Duration.ofSeconds(40);

    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);

    private Lobby lobby(JsonObject terms) {
        return new Lobby(node.sale(terms));
    }

    @Test
    void theLobbyIsDrawnAndEachPageCanTellItsStandingFromTheLine() throws Exception {
        Lobby lobby =
                lobby(node.fairStart(7).put("maxQuantity", 2)).enter(12, 1).enter(12, 2);
        TestSale sale = lobby.sale;
        assertThat(sale.read().state()).isEqualTo(SaleState.LOBBY);
        assertThat(sale.line(line -> line.counts().lobby() == 24))
                .extracting(SizeLine::stage, SizeLine::seed, SizeLine::key, SizeLine::left)
                .containsExactly(LineStage.LOBBY, null, null, 7);
        assertThat(node.anonymous().get("/api/sales/" + sale.id() + "/line").header("Cache-Control"))
                .isEqualTo("public, max-age=1");

        List<Order> byRank = lobby.start();
        List<Order> turns = byRank.stream()
                .filter(order -> order.status() == OrderStatus.HELD)
                .toList();
        SizeLine line = sale.line(now -> now.held() == 7);

        assertThat(line.stage()).isEqualTo(LineStage.SERVING);
        assertThat(line.counts()).isEqualTo(new LineCounts(24, 0, 24 - turns.size(), turns.size(), 0, 0));
        assertThat(line.key()).isEqualTo(Ranking.hash(line.seed() + "\n" + line.listHash() + "\n"));
        assertThat(line.quantiles())
                .isSorted()
                .isEqualTo(byRank.stream()
                        .map(order -> Ranking.score(line.key(), order.orderId()))
                        .toList());
        assertThat(byRank).allSatisfy(order -> {
            assertThat(line.hasReached(order.orderId(), order.quantity())).isEqualTo(turns.contains(order));
            assertThat(order.seedHash()).isEqualTo(Ranking.hash(line.seed()));
        });
        assertThat(turns)
                .allSatisfy(turn -> assertThat(turn.claimBy())
                        .isEqualTo(turn.expiresAt())
                        .isCloseTo(Instant.now().plusSeconds(90), within(LEEWAY)));
        assertThat(sale.buy(lobby.shopperOf(byRank.getLast())).expect(200).text("status"))
                .isEqualTo("waitlisted");
        assertThat(lobby.read(lobby.join(node.shopper(), 1, OrderStatus.WAITLISTED)))
                .extracting(Order::rank, Order::latePlace, Order::position)
                .containsExactly(null, 1, 25 - turns.size());
        assertThat(lobby.check())
                .extracting(
                        DrawCheck.Report::faults,
                        DrawCheck.Report::winners,
                        report -> report.draw().entries())
                .containsExactly(List.of(), turns.size(), 24);
        assertThat(sale.settledBooks().held()).isEqualTo(7);
    }

    @Test
    void aClaimStartsThePaymentWindowOnceAndThenNothingIsLeftToWaitFor() {
        Lobby lobby = lobby(node.fairStart(1)).enter(2, 1);
        List<Order> byRank = lobby.start();
        Order turn = byRank.getFirst();
        lobby.post(byRank.getLast(), "claim").expect(ErrorCode.WRONG_STATE);
        node.shopper().post(lobby.sale.orderPath(turn.orderId()) + "/claim").expect(ErrorCode.NOT_FOUND);

        Order claimed = lobby.post(turn, "claim").expect(200).as(Order.class);

        assertThat(claimed.claimBy()).isNull();
        assertThat(claimed.expiresAt()).isCloseTo(Instant.now().plusSeconds(600), within(LEEWAY));
        assertThat(lobby.post(turn, "claim").expect(200).as(Order.class)).isEqualTo(claimed);
        assertThat(node.database().ids("SELECT due_at FROM hold_timers WHERE sale_id = ?", lobby.sale.number()))
                .contains(claimed.expiresAt().toEpochMilli());
        till.pay(claimed);
        LineCounts counts =
                lobby.sale.line(line -> line.stage() == LineStage.SOLD_OUT).counts();
        assertThat(counts).isEqualTo(new LineCounts(2, 0, 1, 1, 1, 0));
        try (LiveSubscription live =
                AdminClient.withToken(node.url(), node.admin().token()).live().subscribe(lobby.sale.id())) {
            Eventually.holds(() -> assertThat(live.next().orElseThrow().line()).isEqualTo(counts));
        }

        node.admin()
                .post(lobby.sale.adminPath("/stock"), JsonObject.of("delta", 1))
                .expect(200);
        lobby.awaitTurn(byRank.getLast().orderId());
    }

    @Test
    void aMissedTurnPassesOnAndOnlyTheFirstIsNoLapse() {
        Lobby lobby = lobby(node.fairStart(1).put("maxLapsedHolds", 1)).enter(2, 1);
        List<Order> byRank = lobby.start();
        Order first = byRank.getFirst();
        Api sleeper = lobby.shopperOf(first);

        till.dueIn(first, -1);
        lobby.post(first, "claim").expect(ErrorCode.WRONG_STATE);
        Order second = lobby.awaitTurn(byRank.getLast().orderId());
        assertThat(lobby.read(first.orderId()))
                .extracting(Order::status, Order::missedTurn, Order::neverHeld)
                .containsExactly(OrderStatus.EXPIRED, true, false);

        Eventually.get(
                () -> node.parts()
                        .gates()
                        .holding(lobby.sale.listing().row(), List.of(sleeper.shopperId()))
                        .await(),
                holding -> holding.markers().isEmpty());
        String again = lobby.join(sleeper, 1, OrderStatus.WAITLISTED);
        assertThat(lobby.read(again).latePlace()).isOne();
        lobby.post(second, "claim").expect(200);
        till.lapse(second);
        assertThat(lobby.read(second.orderId()).missedTurn()).isFalse();
        till.lapse(lobby.awaitTurn(again));

        Eventually.holds(() -> lobby.sale.buy(sleeper).expect(ErrorCode.LIMIT_REACHED));
        lobby.sale.buy(lobby.shopperOf(second)).expect(ErrorCode.LIMIT_REACHED);
        SizeLine line = lobby.sale.line(now -> now.left() == 1);
        assertThat(line.counts()).isEqualTo(new LineCounts(2, 1, 0, 3, 1, 2));
        assertThat(List.of(line.hasReached(1, 1), line.hasReached(2, 1))).containsExactly(true, false);
        assertThat(lobby.read(lobby.join(node.shopper(), 1, OrderStatus.QUEUED)))
                .extracting(Order::status, Order::claimBy)
                .containsExactly(OrderStatus.HELD, null);
    }

    @Test
    void aPausedStartIsDrawnOnTimeAndServedOnResumingPastABannedWinner() throws Exception {
        Lobby lobby = lobby(node.fairStart(1)).enter(3, 1);
        node.admin().post(lobby.sale.adminPath("/pause")).expect(200);

        List<Order> byRank = lobby.start();

        assertThat(byRank).extracting(Order::position).containsExactly(1, 2, 3);
        node.admin()
                .post(
                        "/api/admin/bans",
                        JsonObject.of(
                                "target",
                                Ids.SHOPPER.format(
                                        lobby.shopperOf(byRank.getFirst()).shopperId())))
                .expect(201);
        node.admin().post(lobby.sale.adminPath("/resume")).expect(200);
        assertThat(byRank)
                .extracting(till::status)
                .containsExactly(OrderStatus.CANCELLED, OrderStatus.HELD, OrderStatus.WAITLISTED);
        assertThat(lobby.check().faults()).isEmpty();
    }

    @Test
    void endingTheSaleInItsLobbyExpiresTheEntriesAndReturnsTheStock() {
        Lobby lobby = lobby(node.fairStart(2)).enter(3, 1);

        node.admin().post(lobby.sale.adminPath("/end")).expect(200);

        Eventually.holds(() -> assertThat(lobby.sale.settledBooks().returned()).isEqualTo(2));
        assertThat(lobby.byRank()).hasSize(3).allMatch(Order::neverHeld);
        assertThat(lobby.sale
                        .line(line -> line.stage() == LineStage.CLOSED)
                        .counts()
                        .turns())
                .isZero();
        node.admin().post(lobby.sale.adminPath("/copy"), "{}").expect(201);
    }

    @Test
    void aRehearsalStartsByTheClockAndItsTurnsPassOnByThemselves() {
        AdminClient admin = AdminClient.withToken(node.url(), node.admin().token());
        Rehearsal rehearsal = admin.rehearsals()
                .create(new NewRehearsal(
                        1, 2, Pipeline.BATCHED, CaptchaKind.NONE, 600, 1, Allocation.FAIR_START, 3600, 2));
        Lobby lobby = new Lobby(new TestSale(node, rehearsal.saleId()));
        for (long number = 1; number <= 2; number++) {
            lobby.join(node.as(new Caller.Shopper(number, 0, lobby.sale.number())), 1, OrderStatus.ENTERED);
        }

        node.admin()
                .send("PATCH", lobby.sale.adminPath(""), JsonObject.of("stock", 2))
                .expect(ErrorCode.WRONG_STATE);
        admin.sales().moveStart(rehearsal.saleId(), Instant.now().plusMillis(600));

        assertThat(lobby.sale
                        .line(line -> line.counts().walkAways() > 0)
                        .counts()
                        .turns())
                .isEqualTo(2);
        assertThat(admin.sales()
                        .line(rehearsal.saleId())
                        .of(rehearsal.saleId())
                        .counts()
                        .lobby())
                .isEqualTo(2);
        admin.rehearsals().delete(rehearsal.id());
    }

    @Test
    void aClaimThatFindsTheBooksLockedDoesNotCostItsTurn() {
        Lobby lobby = new Lobby(node.sale(node.fairStart(1))).enter(2, 1);
        Order first = lobby.start().getFirst();
        new Till(node).dueAt(List.of(first.orderId()), System.currentTimeMillis() + 20_000);

        node.database().write(sql -> {
            sql.number("SELECT id FROM gates WHERE id = ? FOR UPDATE", lobby.sale.number());
            lobby.post(first, "claim").expect(503);
        });

        assertThat(lobby.read(first.orderId()).claimBy()).isAfter(Instant.now().plusSeconds(60));
        assertThat(lobby.post(first, "claim").expect(200).as(Order.class).claimBy())
                .isNull();
    }
}
