package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Deadlines;
import io.seckill.server.books.Effect;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Phase;
import io.seckill.server.platform.Sql;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Stores the rules' effects on one sale, and mirrors them to its gate. It decides nothing. */
record Postings(Books books, SaleRow sale) {

    void store(Effect effect) {
        Sql sql = books.sql();
        switch (effect) {
            case Effect.Move move -> books.move(sale, move);
            case Effect.Free(int units) ->
                books.tell(sale, units != 0 ? new Change.Add(sale.id(), units) : new Change.Nothing());
            case Effect.Hold(List<BookedOrder> orders) -> hold(orders);
            case Effect.Claim(List<BookedOrder> orders) -> claim(orders);
            case Effect.Renew(List<BookedOrder> orders, long claimBy) -> {
                sql.update("UPDATE orders SET expires_at = ? WHERE " + these(orders), claimBy);
                books.expireAt(sale, runs(orders), claimBy);
            }
            case Effect.Miss(List<BookedOrder> orders) -> {
                sql.update("UPDATE orders SET turn = 'missed' WHERE " + these(orders));
                books.count(sale, LineTally.Count.WALK_AWAYS, orders.size());
            }
            case Effect.Transition transition -> change(transition);
            case Effect.Notice(var kind, List<BookedOrder> orders)
            when orders.isEmpty() -> books.note(kind, sale, 0, 0, null);
            case Effect.Notice(var kind, List<BookedOrder> orders) ->
                orders.forEach(order -> books.note(kind, sale, order.serial(), order.serial(), null));
            case Effect.Advance(Phase phase) -> {
                sql.update("UPDATE sales SET phase = ? WHERE id = ?", phase, sale.id());
                books.publish(sale.id());
            }
            case Effect.AdvanceStart(FairStart.Stage stage) -> {
                sql.update("UPDATE sales SET start_stage = ? WHERE id = ?", stage, sale.id());
                books.publish(sale.id());
            }
            case Effect.OfPayment change -> books.store(change);
        }
    }

    private void hold(List<BookedOrder> orders) {
        Long expiresAt = Deadlines.ofNewTurn(sale, books.nowMillis());
        // Straight from a draw, the same statement also writes their ranks.
        String drawn = orders.getFirst().status() == OrderStatus.ENTERED ? ", " + Places.ofWinners(orders) : "";
        setStatus(
                orders,
                OrderStatus.HELD,
                "expires_at = " + expiresAt + drawn + (sale.isFairStart() ? ", turn = 'open'" : ""));
        books.held(sale, orders.stream().mapToInt(BookedOrder::quantity).sum(), runs(orders));
        books.expireAt(sale, spans(orders), expiresAt);
        if (sale.isFairStart()) {
            books.count(sale, LineTally.Count.TURNS, orders.size());
            moveFronts(orders);
        }
        if (!sale.pastGate()) {
            orders.forEach(order -> books.tell(sale, new Change.Mark(id(order), order.shopperId(), OrderStatus.HELD)));
        }
    }

    /** The orders are in the order of their places. */
    private void moveFronts(List<BookedOrder> orders) {
        Map<Integer, Object[]> fronts = new HashMap<>();
        orders.forEach(order -> fronts.put(
                order.quantity(), new Object[] {sale.id(), order.quantity(), order.place(), order.serial()}));
        books.sql()
                .insertAll(
                        "INSERT INTO line_fronts",
                        List.copyOf(fronts.values()),
                        "ON DUPLICATE KEY UPDATE serial = IF(VALUES(place) > place, VALUES(serial), serial), place = GREATEST(place, VALUES(place))");
    }

    private void claim(List<BookedOrder> orders) {
        Long expiresAt = Deadlines.ofNewHold(sale, books.nowMillis());
        books.sql().update("UPDATE orders SET turn = NULL, expires_at = ? WHERE " + these(orders), expiresAt);
        books.expireAt(sale, runs(orders), expiresAt);
        books.count(sale, LineTally.Count.CLAIMS, orders.size());
    }

    private void change(Effect.Transition change) {
        if (change.orders().getFirst().status() == OrderStatus.ENTERED) {
            books.count(sale, LineTally.Count.ENTRANTS, -change.orders().size());
        } else if (change.to() == OrderStatus.PAID) {
            books.count(sale, LineTally.Count.CLAIMS, (int)
                    change.orders().stream().filter(BookedOrder::unclaimed).count());
        }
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

        sql.deferExpecting(
                orders.size(),
                "UPDATE orders SET status = ?, " + alsoSet + " WHERE status = ? AND " + these(orders),
                to,
                from);
        sql.deferInserts(
                "INSERT INTO order_history (sale_id, status, serial, at)",
                orders.stream()
                        .sorted(Comparator.comparingLong(BookedOrder::serial))
                        .map(order -> new Object[] {sale.id(), to, order.serial(), books.nowMillis()})
                        .toList());
    }

    private static List<Books.Run> runs(List<BookedOrder> orders) {
        return orders.stream()
                .map(order -> new Books.Run(order.serial(), order.serial()))
                .toList();
    }

    /** For timers, which may cover other orders too: one for each outbox entry, since a draw's winners lie scattered. */
    private List<Books.Run> spans(List<BookedOrder> orders) {
        Map<OrderId, Books.Run> spans = new LinkedHashMap<>();
        for (BookedOrder order : orders) {
            spans.merge(
                    id(order).entryStart(),
                    new Books.Run(order.serial(), order.serial()),
                    (one, other) ->
                            new Books.Run(Math.min(one.first(), other.first()), Math.max(one.last(), other.last())));
        }
        return List.copyOf(spans.values());
    }

    private String these(List<BookedOrder> orders) {
        return OrderId.condition(orders.stream().map(this::id).toList());
    }

    private OrderId id(BookedOrder order) {
        return new OrderId(sale.id(), order.serial());
    }
}
