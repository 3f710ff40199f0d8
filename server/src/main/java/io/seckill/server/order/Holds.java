package io.seckill.server.order;

import io.seckill.server.books.Exits;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Refusal;

/** Cancels orders that have not been paid. Calls await. */
public record Holds(Ledger ledger) {

    /** Gives the order as it is afterwards. One that has given up its units already is left as it is. */
    public OrderRow cancel(OrderId id, boolean byShopper) {
        return ledger.onSale(id.saleId(), (books, sale) -> {
            OrderRow order = OrderRow.find(books.sql(), id).orElseThrow(() -> Refusal.notFound("order"));
            books.apply(sale, Exits.cancel(books.of(sale), order.booked(), byShopper));
            return OrderRow.find(books.sql(), id).orElseThrow();
        });
    }
}
