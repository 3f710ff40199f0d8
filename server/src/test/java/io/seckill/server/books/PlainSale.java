package io.seckill.server.books;

import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.SaleAccess;

/** A sale that runs from 0 until far ahead, and whose list stays open for as long. A lobby has its start still to come. */
record PlainSale(
        Phase phase,
        boolean paused,
        Allocation allocation,
        Long waitlistEndsAt,
        int stock,
        long priceMinor,
        SaleAccess access,
        FairStart fairStart)
        implements BookedSale {
    static final long END = 1_000_000_000;

    PlainSale(Phase phase, boolean paused, Allocation allocation, Long waitlistEndsAt, int stock) {
        this(phase, paused, allocation, waitlistEndsAt, stock, BooksModel.PRICE_MINOR, SaleAccess.OPEN, null);
    }

    @Override
    public long startsAt() {
        return fairStart != null && fairStart.stage() == FairStart.Stage.LOBBY && phase == Phase.LIVE ? END / 2 : 0;
    }

    @Override
    public long endsAt() {
        return END;
    }

    @Override
    public int maxQuantity() {
        return BooksModel.MAX_QUANTITY;
    }

    @Override
    public int maxLapsedHolds() {
        return BooksModel.MAX_LAPSES;
    }

    @Override
    public Integer paymentWindowSeconds() {
        return 900;
    }

    @Override
    public long firstPriceMinor() {
        return BooksModel.PRICE_MINOR;
    }

    @Override
    public String currency() {
        return "EUR";
    }
}
