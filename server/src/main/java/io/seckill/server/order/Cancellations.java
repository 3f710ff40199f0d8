package io.seckill.server.order;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Exits;
import io.seckill.server.books.Ruling;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Staff cancel many orders of one sale in one transaction. Calls await. */
public record Cancellations(Ledger ledger) {

    /**
     * Gives those that need nothing more. The rest are for {@link Holds#cancel}, which says why not or waits for their
     * provider; the providers are asked here, so that those waits overlap.
     */
    public Set<OrderId> cancelTogether(long saleId, List<OrderId> ids) {
        return ledger.onSale(saleId, (books, sale) -> {
            Sql sql = books.sql();
            String these = OrderId.condition(ids);
            List<OrderRow> orders = sql.list("SELECT * FROM orders WHERE " + these + " FOR UPDATE", OrderRow::read);
            Set<Long> paying = HoldsBeingPaid.serials(sql, these);
            Set<OrderId> done = new HashSet<>();
            List<BookedOrder> held = new ArrayList<>();
            List<OrderId> toClose = new ArrayList<>();
            for (OrderRow order : orders) {
                if (order.status() != OrderStatus.HELD) {
                    if (Exits.cancel(books.of(sale), order.booked(), false) instanceof Ruling.Granted granted) {
                        books.apply(sale, granted);
                        done.add(order.id());
                    }
                } else if (paying.contains(order.id().serial())) {
                    toClose.add(order.id());
                } else {
                    held.add(order.booked());
                    done.add(order.id());
                }
            }
            // Last, so that their units are not offered to a waiting order that is being cancelled too.
            if (!held.isEmpty()) {
                books.apply(sale, Exits.callOff(books.of(sale), held));
            }
            if (!toClose.isEmpty()) {
                HoldsBeingPaid.askToClose(sql, OrderId.condition(toClose), books.nowMillis());
            }
            return done;
        });
    }
}
