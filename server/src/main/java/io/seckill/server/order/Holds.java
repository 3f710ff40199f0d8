package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Ends holds that were not paid: by a cancel, or by the sweep once their time is up. Calls block. */
public final class Holds {
    private static final int TIMERS_PER_SWEEP = 100;

    /** So that a wave of expiries never keeps the books locked for long. */
    private static final int ORDERS_PER_SWEEP = 2000;

    private record Timer(long id, long saleId, long firstSerial, long lastSerial) {}

    private final Platform platform;
    private final Ledger ledger;

    public Holds(Platform platform, Ledger ledger) {
        this.platform = platform;
        this.ledger = ledger;
    }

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

    public void expireDue() {
        boolean more = platform.database()
                        .call(sql -> sql.number(
                                "SELECT id FROM hold_timers WHERE due_at <= ? LIMIT 1",
                                platform.clock().millis()))
                > 0;
        while (more) {
            more = ledger.transaction(Holds::expireSome);
        }
    }

    private static boolean expireSome(Books books) {
        Sql sql = books.sql();
        List<Timer> timers = sql.list(
                "SELECT id, sale_id, first_serial, last_serial FROM hold_timers WHERE due_at <= ? ORDER BY due_at LIMIT "
                        + TIMERS_PER_SWEEP + " FOR UPDATE SKIP LOCKED",
                row -> new Timer(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                books.nowMillis());
        if (timers.isEmpty()) {
            return false;
        }
        Map<Long, List<Timer>> bySale = timers.stream().collect(Collectors.groupingBy(Timer::saleId));
        books.lockSales(bySale.keySet());
        int room = ORDERS_PER_SWEEP;
        List<Long> done = new ArrayList<>();
        for (Map.Entry<Long, List<Timer>> due : bySale.entrySet()) {
            String serials = due.getValue().stream()
                    .map(timer -> "serial BETWEEN " + timer.firstSerial + " AND " + timer.lastSerial)
                    .collect(Collectors.joining(" OR "));
            List<OrderRow> lapsed = sql.list(
                    "SELECT * FROM orders WHERE sale_id = ? AND (" + serials
                            + ") AND status = 'held' AND expires_at <= ? LIMIT ?",
                    OrderRow::read,
                    due.getKey(),
                    books.nowMillis(),
                    room);
            if (!lapsed.isEmpty()) {
                books.find(due.getKey()).ifPresent(sale -> books.release(sale, lapsed, OrderStatus.EXPIRED, true));
            }
            room -= books.find(due.getKey()).isPresent() ? lapsed.size() : 0;
            if (room > 0) {
                due.getValue().forEach(timer -> done.add(timer.id));
            }
        }
        if (!done.isEmpty()) {
            sql.update("DELETE FROM hold_timers WHERE id IN " + Sql.in(done));
        }
        return true;
    }
}
