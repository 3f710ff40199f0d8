package io.seckill.server.sale;

import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.stock.StockView;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Rendered;
import org.jspecify.annotations.Nullable;

/** A sale as this node has it in memory. Its JSON is rendered again only when its state or its stock has moved. */
public final class Offer {
    private record Shown(Sale sale, int remaining, Rendered json) {}

    private final Listing listing;
    private final StockView stock;
    private volatile @Nullable Shown shown;

    Offer(Listing listing, StockView stock) {
        this.listing = listing;
        this.stock = stock;
    }

    public Listing listing() {
        return listing;
    }

    /** The terms are current; the counters are not. */
    public SaleRow row() {
        return listing.row();
    }

    public StockView stock() {
        return stock;
    }

    /** A rehearsal exists only for its own shoppers, and they can touch no other sale. */
    public boolean admits(Caller.Shopper shopper) {
        return shopper.rehearsalId() == row().policy().crowd();
    }

    public Sale sale(long nowMillis) {
        return shown(nowMillis).sale;
    }

    Rendered json(long nowMillis) {
        return shown(nowMillis).json;
    }

    private Shown shown(long nowMillis) {
        int remaining = stock.remaining(row().available());
        SaleState state = row().state(nowMillis, remaining);
        Shown last = shown;
        if (last == null || last.remaining != remaining || last.sale.state() != state) {
            Sale sale = listing.show(state, remaining);
            last = new Shown(sale, remaining, Rendered.of(sale));
            shown = last;
        }
        return last;
    }
}
