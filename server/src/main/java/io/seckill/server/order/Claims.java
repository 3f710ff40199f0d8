package io.seckill.server.order;

import static java.util.Objects.requireNonNull;

import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Turns;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.Pulse;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns the turns of a fair start into holds with a payment window. It needs no Redis. Calls await. */
record Claims(Ledger ledger) {
    /** For each order, what it is afterwards. A sale's claims share a transaction, and one sale's failure is no other's. */
    List<Future<OrderRow>> claimAll(List<OrderId> ids) {
        Map<Long, Future<Map<OrderId, OrderRow>>> bySale = new HashMap<>();
        ids.stream()
                .collect(Collectors.groupingBy(OrderId::saleId))
                .forEach((saleId, own) ->
                        bySale.put(saleId, Futures.attempt(() -> Future.succeededFuture(claim(saleId, own)))));
        return ids.stream()
                .map(id -> requireNonNull(bySale.get(id.saleId())).map(orders -> requireNonNull(orders.get(id))))
                .toList();
    }

    /** An order that is no turn, or whose time is up, is left as it is. */
    Map<OrderId, OrderRow> claim(long saleId, List<OrderId> ids) {
        try {
            return claimInBooks(saleId, ids);
        } catch (Outage e) {
            if (e.isRowLock()) {
                keepOpen(saleId, ids);
            }
            throw e;
        }
    }

    /** A claim that found the books locked must not cost its turn. No units move, so the orders' own locks are enough. */
    private void keepOpen(long saleId, List<OrderId> ids) {
        ledger.transaction(books -> {
            SaleRow sale = SaleRow.find(books.sql(), saleId).orElseThrow(() -> Refusal.notFound("sale"));
            List<BookedOrder> orders = books.sql()
                    .list(
                            "SELECT * FROM orders WHERE " + OrderId.condition(ids) + " ORDER BY serial FOR UPDATE",
                            row -> OrderRow.read(row).booked());
            books.apply(sale, Turns.renew(sale, orders, books.nowMillis()));
            return orders;
        });
    }

    private Map<OrderId, OrderRow> claimInBooks(long saleId, List<OrderId> ids) {
        return ledger.onSale(saleId, (books, sale) -> {
            List<BookedOrder> inTime = OrderRow.findAll(books.sql(), ids).values().stream()
                    .filter(order -> order.unclaimed() && isInTime(books, order))
                    .map(OrderRow::booked)
                    .toList();
            books.apply(sale, Turns.claim(inTime));
            return OrderRow.findAll(books.sql(), ids);
        });
    }

    private static boolean isInTime(Books books, OrderRow turn) {
        long claimBy = requireNonNull(turn.expiresAt());
        return books.nowMillis() < claimBy || Pulse.owesTime(books, turn.id().saleId(), claimBy);
    }
}
