package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Deadlines;
import io.seckill.server.books.Effect;
import io.seckill.server.books.Phase;
import io.seckill.server.platform.Sql;
import java.util.List;

/** Stores the rules' effects on one sale, and mirrors them to its gate. It decides nothing. */
record Postings(Books books, SaleRow sale) {

    void store(Effect effect) {
        Sql sql = books.sql();
        switch (effect) {
            case Effect.Move move -> books.move(sale, move);
            case Effect.Free(int units) ->
                books.tell(sale, units > 0 ? new Change.Add(sale.id(), units) : new Change.Nothing());
            case Effect.Hold(List<BookedOrder> orders) -> hold(orders);
            case Effect.Transition transition -> change(transition);
            case Effect.Notice(var kind, List<BookedOrder> orders)
            when orders.isEmpty() -> books.note(kind, sale, 0, 0, null);
            case Effect.Notice(var kind, List<BookedOrder> orders) ->
                orders.forEach(order -> books.note(kind, sale, order.serial(), order.serial(), null));
            case Effect.Advance(Phase phase) -> {
                sql.update("UPDATE sales SET phase = ? WHERE id = ?", phase, sale.id());
                books.publish(sale.id());
            }
            case Effect.OfPayment change -> books.store(change);
        }
    }

    private void hold(List<BookedOrder> orders) {
        setStatus(orders, OrderStatus.HELD, "expires_at = " + Deadlines.ofNewHold(sale, books.nowMillis()));
        books.held(
                sale,
                orders.stream().mapToInt(BookedOrder::quantity).sum(),
                orders.stream()
                        .map(order -> new Books.Run(order.serial(), order.serial()))
                        .toList());
        if (!sale.pastGate()) {
            orders.forEach(order -> books.tell(sale, new Change.Mark(id(order), order.shopperId(), OrderStatus.HELD)));
        }
    }

    private void change(Effect.Transition change) {
        setStatus(
                change.orders(),
                change.to(),
                change.live() ? "expires_at = NULL" : "live = NULL, lapsed = " + change.lapsed());
        // Once a sale is past its gate, the gate is asked only for what a shopper has in the campaign.
        if (sale.pastGate() && books.gate(sale).campaignKind() == null) {
            return;
        }
        for (BookedOrder order : change.orders()) {
            books.tell(
                    sale,
                    change.live()
                            ? new Change.Mark(id(order), order.shopperId(), change.to())
                            : new Change.Drop(id(order), order.shopperId()));
            if (change.lapsed()) {
                books.tell(sale, new Change.Lapse(sale.id(), order.shopperId()));
            }
        }
    }

    private void setStatus(List<BookedOrder> orders, OrderStatus to, String alsoSet) {
        Sql sql = books.sql();
        OrderStatus from = orders.getFirst().status();
        if (from == OrderStatus.WAITLISTED) {
            new Waitlist(sql, sale.id(), books.nowMillis()).remove(orders);
        }
        String these = OrderId.condition(orders.stream().map(this::id).toList());
        if (sql.update("UPDATE orders SET status = ?, " + alsoSet + " WHERE status = ? AND " + these, to, from)
                != orders.size()) {
            throw new IllegalStateException("An order is no longer " + from);
        }
        sql.insertAll(
                "INSERT INTO order_history (sale_id, status, serial, at)",
                orders.stream()
                        .map(order -> new Object[] {sale.id(), to, order.serial(), books.nowMillis()})
                        .toList(),
                "");
    }

    private OrderId id(BookedOrder order) {
        return new OrderId(sale.id(), order.serial());
    }
}
