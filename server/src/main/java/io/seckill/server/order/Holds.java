package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.Exits;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Claims orders that have not been paid, and cancels them once no provider can take money for them. Calls await. */
public final class Holds {

    private static final long WAIT_MILLIS = 3000;
    private static final long POLL_MILLIS = 40;

    /** Callers wait in the inbox that the admin API shares, which a slow provider must not fill. */
    private static final int MAX_WAITING = 4;

    private final Database database;
    private final Clock clock;
    private final Ledger ledger;
    private final Runnable wakeCloser;
    private final Semaphore waiting = new Semaphore(MAX_WAITING);

    public Holds(Database database, Clock clock, Ledger ledger, Runnable wakeCloser) {
        this.database = database;
        this.clock = clock;
        this.ledger = ledger;
        this.wakeCloser = wakeCloser;
    }

    public OrderRow cancel(OrderId id, boolean byShopper) {
        return cancel(id, byShopper, null);
    }

    /**
     * Gives the order as it is afterwards. One that has given up its units already is left as it is.
     *
     * @param expected the status that it must still have, if any
     */
    public OrderRow cancel(OrderId id, boolean byShopper, @Nullable OrderStatus expected) {
        return cancelUnlessPaying(id, byShopper, expected).orElseGet(() -> {
            closePayments(id);
            return cancelUnlessPaying(id, byShopper, expected).orElseThrow(() -> HoldsBeingPaid.STILL_OPEN);
        });
    }

    private Optional<OrderRow> cancelUnlessPaying(OrderId id, boolean byShopper, @Nullable OrderStatus expected) {
        return ledger.onSale(id.saleId(), (books, sale) -> {
            OrderRow order = HoldsBeingPaid.lock(books.sql(), id);
            if (expected != null && order.status() != expected) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "The order is " + Json.name(order.status()) + ", no longer " + Json.name(expected));
            }
            if (order.status() == OrderStatus.HELD && HoldsBeingPaid.any(books.sql(), id)) {
                return Optional.empty();
            }
            books.apply(sale, Exits.cancel(books.of(sale), order.booked(), byShopper));
            return OrderRow.find(books.sql(), id);
        });
    }

    /** For one who starts to pay: claims the order if it is a turn in a fair start, and its time is not up. */
    public void claim(OrderRow order) {
        if (order.unclaimed()) {
            new Claims(ledger).claim(order.id().saleId(), List.of(order.id()));
        }
    }

    /** Returns once no attempt to pay the order is under way, by when it may be paid. 503 if the provider is slow to say. */
    public void closePayments(OrderId id) {
        if (!isPaying(id)) {
            return;
        }
        database.write(sql -> HoldsBeingPaid.askToClose(sql, OrderId.condition(List.of(id)), clock.millis()));
        wakeCloser.run();
        if (!waiting.tryAcquire()) {
            throw HoldsBeingPaid.STILL_OPEN;
        }
        try {
            for (long waited = 0; isPaying(id); waited += POLL_MILLIS) {
                if (waited >= WAIT_MILLIS) {
                    throw HoldsBeingPaid.STILL_OPEN;
                }
                Futures.sleep(POLL_MILLIS);
            }
        } finally {
            waiting.release();
        }
    }

    private boolean isPaying(OrderId id) {
        return database.call(sql -> HoldsBeingPaid.any(sql, id));
    }
}
