package io.seckill.server.sale;

import io.seckill.model.ErrorCode;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.Exits;
import io.seckill.server.books.Phase;
import io.seckill.server.books.Supply;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.stock.GateKeeper;

/** Takes a sale from live to closed. Each step is a transaction that any node can repeat or carry on from. */
public record Endings(Ledger ledger, GateKeeper keeper) {

    /** Ends the waitlist too, except that of a draw whose entries this call is closing. */
    void endEarly(long saleId) {
        boolean listEnds = ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() == Phase.DRAFT) {
                throw new Refusal(ErrorCode.WRONG_STATE, "A draft is deleted, not ended");
            }
            boolean ends = !sale.isDraw() || sale.phase() == Phase.WAITLIST || books.nowMillis() < sale.startsAt();
            if (ends && sale.waitlistEndsAt() != null) {
                books.sql()
                        .update(
                                "UPDATE sales SET waitlist_ends_at = LEAST(waitlist_ends_at, ?) WHERE id = ?",
                                books.nowMillis(),
                                saleId);
                books.publish(saleId);
            }
            return ends;
        });
        shutGate(saleId);
        // A second step closes a list that the first has emptied. A longer one is left to the Timekeeper.
        if (listEnds && ledger.onSale(saleId, Endings::closeSome)) {
            ledger.onSale(saleId, Endings::closeSome);
        }
    }

    /** Shuts the gate and stores all that it accepted. Only then is it known what is unsold. */
    void shutGate(long saleId) {
        GateRow gate = ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() == Phase.LIVE) {
                books.sql()
                        .update(
                                "UPDATE sales SET phase = 'closing', starts_at = LEAST(starts_at, ?), ends_at = LEAST(ends_at, ?),"
                                        + " lobby_opens_at = LEAST(lobby_opens_at, ?) WHERE id = ?",
                                books.nowMillis(),
                                books.nowMillis(),
                                books.nowMillis(),
                                saleId);
                books.publish(saleId);
                if (books.nowMillis() < sale.startsAt()) {
                    books.note(WebhookEvent.SALE_CANCELLED, sale, 0, 0, null);
                }
            }
            return sale.pastGate() ? null : books.gate(sale);
        });
        if (gate == null) {
            return;
        }
        if (gate.loaded()) {
            keeper.drain(gate.id());
        }
        ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() == Phase.CLOSING) {
                books.apply(sale, Supply.afterGate(books.of(sale)));
            }
            return sale;
        });
    }

    void closeWaitlist(long saleId) {
        ledger.repeatOnSale(saleId, Endings::closeSome);
    }

    /** Says whether the list is still there. */
    private static boolean closeSome(Books books, SaleRow sale) {
        if (sale.phase() == Phase.WAITLIST) {
            books.apply(sale, Exits.closeList(books.of(sale)));
        }
        return books.of(sale).sale().phase() == Phase.WAITLIST;
    }
}
