package io.seckill.server.draw;

import io.seckill.server.books.Effect;
import io.seckill.server.books.FairStart;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Futures;
import io.seckill.server.stock.GateKeeper;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Closes a lobby at its start, and stores every entry that the gate took. Any node can repeat it. */
public record Sealing(Ledger ledger, GateKeeper keeper) {
    /** A lobby is taken up this long before its start and waited for, so that no sweep's period delays it. */
    static final long LEAD_MILLIS = 600;

    /** The gate is null where it can hold no entry that the ledger lacks. */
    private record Step(long earlyMillis, @Nullable Long gateId) {}

    /** Awaits. False if the start has been put off; true at once for a draw, whose ending does this work. */
    boolean seal(long saleId) {
        Step step = ledger.onSale(saleId, Sealing::shutLobby);
        while (step.earlyMillis > 0) {
            if (step.earlyMillis > LEAD_MILLIS) {
                return false;
            }
            Futures.sleep(step.earlyMillis);
            step = ledger.onSale(saleId, Sealing::shutLobby);
        }
        if (step.gateId != null) {
            keeper.drain(step.gateId);
        }
        return true;
    }

    /** The gate has shut the lobby by its own clock; telling it covers a clock that is behind the ledger's. */
    private static Step shutLobby(Books books, SaleRow sale) {
        FairStart fair = sale.fairStart();
        if (fair == null || fair.isSealed()) {
            return new Step(0, null);
        }
        if (sale.isBeforeSealing(books.nowMillis()) && !sale.pastGate()) {
            return new Step(sale.startsAt() - books.nowMillis(), null);
        }
        if (fair.stage() == FairStart.Stage.LOBBY) {
            books.apply(sale, List.of(new Effect.AdvanceStart(FairStart.Stage.SEALING)));
        }
        return new Step(0, books.gate(sale).loaded() && !sale.pastGate() ? sale.gateId() : null);
    }
}
