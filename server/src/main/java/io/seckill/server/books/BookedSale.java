package io.seckill.server.books;

import io.seckill.model.ErrorCode;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.SaleAccess;
import io.seckill.model.sale.SaleState;
import org.jspecify.annotations.Nullable;

/** What the rules read of a sale. Times are milliseconds. */
public interface BookedSale {
    Phase phase();

    boolean paused();

    Allocation allocation();

    long startsAt();

    long endsAt();

    @Nullable
    Long waitlistEndsAt();

    int stock();

    int maxQuantity();

    int maxLapsedHolds();

    @Nullable
    Integer paymentWindowSeconds();

    /** What a new order pays for a unit. */
    long priceMinor();

    /** The price at which the sale was scheduled, which is that of every order that has none of its own. */
    default long firstPriceMinor() {
        return priceMinor();
    }

    String currency();

    /** What an order at this price keeps as its own; null at the sale's first. */
    default @Nullable Long ownPriceOf(long priceMinor) {
        return priceMinor == firstPriceMinor() ? null : priceMinor;
    }

    default SaleAccess access() {
        return SaleAccess.OPEN;
    }

    default boolean isDraw() {
        return allocation() == Allocation.DRAW;
    }

    default @Nullable FairStart fairStart() {
        return null;
    }

    default boolean isFairStart() {
        return fairStart() != null;
    }

    /** When it first lets shoppers in. */
    default long opensAt() {
        FairStart fair = fairStart();
        return fair == null ? startsAt() : fair.lobbyOpensAt();
    }

    /** Whether it is a fair start whose entries can still change. */
    default boolean isBeforeSealing(long nowMillis) {
        FairStart fair = fairStart();
        return fair != null && fair.stage() == FairStart.Stage.LOBBY && nowMillis < startsAt();
    }

    /** Whether it is a fair start that keeps all its units for the lobby. */
    default boolean awaitsLine() {
        FairStart fair = fairStart();
        return fair != null && fair.stage() != FairStart.Stage.SERVING;
    }

    /** Whether the gate has been shut and drained for good. */
    default boolean pastGate() {
        return phase().compareTo(Phase.CLOSING) > 0;
    }

    default SaleState state(long nowMillis, int remaining) {
        if (phase() == Phase.DRAFT) {
            return SaleState.DRAFT;
        }
        if (phase() != Phase.LIVE || nowMillis >= endsAt()) {
            return isDraw() && phase().compareTo(Phase.DRAWING) <= 0 ? SaleState.DRAWING : SaleState.ENDED;
        }
        if (paused()) {
            return SaleState.PAUSED;
        }
        if (nowMillis < opensAt()) {
            return SaleState.SCHEDULED;
        }
        if (isBeforeSealing(nowMillis)) {
            return SaleState.LOBBY;
        }
        return remaining > 0 ? SaleState.OPEN : SaleState.SOLD_OUT;
    }

    /** Why nobody can enter the sale now; null while its lobby or the sale is open, even if sold out. */
    default @Nullable ErrorCode whyShut(long nowMillis) {
        return switch (state(nowMillis, 1)) {
            case DRAFT, SCHEDULED -> ErrorCode.NOT_OPEN;
            case PAUSED -> ErrorCode.PAUSED;
            case DRAWING, ENDED -> ErrorCode.ENDED;
            case LOBBY, OPEN, SOLD_OUT -> null;
        };
    }
}
