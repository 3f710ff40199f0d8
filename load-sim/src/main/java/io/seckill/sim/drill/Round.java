package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ApiException;
import io.seckill.model.product.NewProduct;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.SaleAccess;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.StaffCalls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One fault, the four sales that the crowd is buying from while it happens, and a fifth whose winners pay at the provider. */
final class Round {
    static final int PAYMENT_WINDOW_SECONDS = 5;
    static final int MAX_QUANTITY = 2;
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /** A sale whose product has no other units than the sale's own. */
    record Lot(String id, String productId, int stock, Allocation allocation, boolean waitlist) {
        long number() {
            return Ids.SALE.parse(id);
        }

        String gateKey() {
            return Stage.NAMESPACE + ":gate:{" + Long.toHexString(number()) + "}";
        }
    }

    private final Fault fault;
    private final Stage stage;
    private final Crowd crowd;
    private final Random random;
    private final AdminClient admin;
    private List<Lot> lots;
    private final String staffToken;
    private final Lot payersLot;
    private @Nullable Payers payers;
    private @Nullable Lobby lobby;
    private Duration slowestRecovery = Duration.ZERO;

    Round(Fault fault, Stage stage, Crowd crowd, Random random) throws InterruptedException {
        this.fault = fault;
        this.stage = stage;
        this.crowd = crowd;
        this.random = random;
        admin = signIn(stage);
        staffToken = admin.accessToken();
        payersLot = open(Payers.COUNT, Allocation.FIRST_COME, false, Duration.ofHours(1));
        Duration untilDrawn = Duration.ofMillis(1500 + random.nextInt(1500));
        lots = List.of(
                open(100_000, Allocation.FIRST_COME, false, Duration.ofHours(1)),
                open(30, Allocation.FIRST_COME, false, Duration.ofHours(1)),
                open(10, Allocation.FIRST_COME, true, Duration.ofHours(1)),
                // It closes, and is drawn, while the fault lasts.
                openDraw(untilDrawn));
    }

    /** The last fault ended when selling resumed, and staff have a pool of their own that may be a moment behind. */
    static AdminClient signIn(Stage stage) {
        return StaffCalls.repeating(
                () -> AdminClient.signIn(stage.url(0), "admin", stage.setting("SECKILL_ADMIN_PASSWORD")));
    }

    /** On a machine that stalls, the end may have passed by the time that the node reads it. */
    private Lot openDraw(Duration length) {
        try {
            return open(10, Allocation.DRAW, true, length);
        } catch (ApiException e) {
            if (e.problem().code() != ErrorCode.BAD_FIELD) {
                throw e;
            }
            return open(10, Allocation.DRAW, true, length.multipliedBy(4));
        }
    }

    /** A further sale, which the crowd knows nothing of until it is admitted. */
    Lobby openLobby() throws InterruptedException {
        lobby = new Lobby(this, open(Lobby.STOCK, Allocation.FAIR_START, true, Duration.ofHours(1)), crowd);
        return lobby;
    }

    Optional<Lobby> lobby() {
        return Optional.ofNullable(lobby);
    }

    void admitCrowd(Lot lot) {
        lots = Stream.concat(lots.stream(), Stream.of(lot)).toList();
        crowd.turnTo(lots);
    }

    private Lot open(int stock, Allocation allocation, boolean waitlist, Duration length) {
        boolean fair = allocation == Allocation.FAIR_START;
        NewProduct product =
                new NewProduct("drill-" + Ids.next(), fault.label(), "", Shopper.PRICE_MINOR, "EUR", stock);
        String productId =
                StaffCalls.repeating(() -> admin.products().create(product)).id();
        Instant now = Instant.now();
        NewSale terms = new NewSale(
                productId,
                Shopper.PRICE_MINOR,
                stock,
                now.plusSeconds(fair ? 300 : -60),
                now.plus(length),
                "UTC",
                MAX_QUANTITY,
                PAYMENT_WINDOW_SECONDS,
                1000,
                CaptchaKind.NONE,
                false,
                null,
                null,
                false,
                false,
                allocation,
                waitlist,
                null,
                null,
                null,
                SaleAccess.OPEN);
        return new Lot(
                StaffCalls.repeating(
                                () -> admin.sales().create(fair ? terms.asFairStart(null, Lobby.CLAIM_SECONDS) : terms))
                        .id(),
                productId,
                stock,
                allocation,
                waitlist);
    }

    Fault fault() {
        return fault;
    }

    Stage stage() {
        return stage;
    }

    Random random() {
        return random;
    }

    AdminClient admin() {
        return admin;
    }

    List<Lot> lots() {
        return lots;
    }

    String staffToken() {
        return staffToken;
    }

    Lot payersLot() {
        return payersLot;
    }

    void sendPayers(int firstNumber) throws InterruptedException {
        payers = new Payers(this, firstNumber);
    }

    Payers payers() {
        return requireNonNull(payers);
    }

    Lot plenty() {
        return lots.get(0);
    }

    Lot scarce() {
        return lots.get(1);
    }

    Duration slowestRecovery() {
        return slowestRecovery;
    }

    void pause() throws InterruptedException {
        Thread.sleep(500 + random.nextInt(1000));
    }

    /** Waits until the crowd has been told of so many more orders. */
    void awaitNewOrders(int count) throws InterruptedException {
        int before = crowd.history().orders.size();
        await(() -> crowd.history().orders.size() >= before + count, "No purchases were accepted");
    }

    /** Waits until a new shopper's order is held through each node. */
    void awaitSelling() throws InterruptedException {
        crowd.sellThroughEveryNode(plenty());
    }

    /** The same, timed from now. */
    void expectSelling() throws InterruptedException {
        long startNanos = System.nanoTime();
        awaitSelling();
        Duration taken = Duration.ofNanos(System.nanoTime() - startNanos);
        slowestRecovery = taken.compareTo(slowestRecovery) > 0 ? taken : slowestRecovery;
    }

    static void await(BooleanSupplier condition, String otherwise) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new HarnessFailure(otherwise + " within " + PATIENCE.toSeconds() + " s");
            }
            Thread.sleep(25);
        }
    }
}
