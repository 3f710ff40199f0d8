package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.platform.Refusal;
import java.util.List;

/** Cancels orders that have not been paid. Calls await. */
public record Holds(Ledger ledger) {

    /** Gives the order as it is afterwards. One that has given up its units already is left as it is. */
    public OrderRow cancel(OrderId id, boolean byShopper) {
        return ledger.onSale(id.saleId(), (books, sale) -> {
            OrderRow order = OrderRow.find(books.sql(), id).orElseThrow(() -> Refusal.notFound("order"));
            if (order.status() == OrderStatus.PAID || order.status() == OrderStatus.REFUNDED) {
                throw new Refusal(ErrorCode.WRONG_STATE, "An order that has been paid cannot be cancelled");
            }
            if (order.status() == OrderStatus.ENTERED && sale.whyShut(books.nowMillis()) == ErrorCode.ENDED) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "The entries have closed; the order can be cancelled once it has been drawn");
            }
            if (order.status() == OrderStatus.HELD) {
                books.release(sale, List.of(order), OrderStatus.CANCELLED, byShopper);
            } else if (order.live()) {
                new Waitlist(books, sale).leave(order);
            }
            return OrderRow.find(books.sql(), id).orElseThrow();
        });
    }
}
