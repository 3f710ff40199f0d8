package io.seckill.server.ledger;

import static java.util.Objects.requireNonNull;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One transaction on the books of the gates that it has locked. It gathers the moves of units, the gates' changes and
 * the webhooks' events, and writes each kind in one statement before the commit.
 */
public final class Books {

    /** Consecutive orders of one sale, from the first serial to the last. */
    record Run(long first, long last) {}

    private final Sql sql;
    private final long nowMillis;
    private final Map<Long, GateRow> gates = new HashMap<>();
    private final Map<Long, SaleRow> sales = new HashMap<>();
    private final Map<Long, List<Change>> changes = new HashMap<>();
    private final List<@Nullable Object[]> events = new ArrayList<>();
    private final HoldTimers timers = new HoldTimers();
    private final Set<Long> republished = new HashSet<>();
    private final Movements movements;

    Books(Sql sql, long nowMillis) {
        this.sql = sql;
        this.nowMillis = nowMillis;
        movements = new Movements(sql, nowMillis);
    }

    public Sql sql() {
        return sql;
    }

    public long nowMillis() {
        return nowMillis;
    }

    public void lockSales(Collection<Long> saleIds) {
        lock(
                sql.list("SELECT DISTINCT gate_id FROM sales WHERE id IN " + Sql.in(saleIds), row -> row.getLong(1)),
                saleIds);
    }

    /** Locks the gates, in the order of their ids, and then reads these sales of theirs. */
    public void lock(Collection<Long> gateIds, Collection<Long> saleIds) {
        if (!gateIds.isEmpty()) {
            sql.list("SELECT * FROM gates WHERE id IN " + Sql.in(gateIds) + " ORDER BY id FOR UPDATE", GateRow::read)
                    .forEach(gate -> gates.put(gate.id(), gate));
        }
        if (!saleIds.isEmpty()) {
            sql.list("SELECT * FROM sales WHERE id IN " + Sql.in(saleIds), SaleRow::read)
                    .forEach(sale -> sales.put(sale.id(), sale));
        }
    }

    public Optional<GateRow> findGate(long gateId) {
        return Optional.ofNullable(gates.get(gateId));
    }

    public GateRow gate(SaleRow sale) {
        return requireNonNull(gates.get(sale.gateId()), "The sale's gate is not locked");
    }

    /** A sale that was named when locking. Its counters leave out this transaction's moves: see {@link #available}. */
    public Optional<SaleRow> find(long saleId) {
        return Optional.ofNullable(sales.get(saleId)).filter(sale -> sale.phase() != Phase.DELETED);
    }

    public int available(SaleRow sale) {
        return sale.available() + movements.change(sale.id(), Account.AVAILABLE);
    }

    /** After a write to the sale's row: reads it again, and passes its terms to the gate and to every node. */
    public SaleRow publish(long saleId) {
        SaleRow sale = sql.first("SELECT * FROM sales WHERE id = ?", SaleRow::read, saleId)
                .orElseThrow();
        sales.put(saleId, sale);
        republished.add(saleId);
        if (sale.phase() != Phase.DRAFT) {
            tell(sale, new Change.Terms(sale));
        }
        return sale;
    }

    /** After a write to a campaign's row. */
    public void publishCampaign(long gateId) {
        lock(List.of(gateId), List.of());
        tell(gateId, new Change.Limits(findGate(gateId).orElseThrow()));
        SaleRow.ofGate(sql, gateId).forEach(sale -> republished.add(sale.id()));
    }

    /** Freezes units of the product for the sale. */
    public void stock(SaleRow sale, int units, @Nullable String operation) {
        movements.add(sale, sale.policy().stockSource(), Account.AVAILABLE, units, operation);
        republished.add(sale.id());
        offer(sale, units);
    }

    /** Gives units back to the product. If the gate is loaded, it must have set them aside first. */
    public void withdraw(SaleRow sale, int units, String operation) {
        movements.add(sale, Account.AVAILABLE, sale.policy().stockSource(), units, operation);
        republished.add(sale.id());
        tell(sale, new Change.Nothing());
    }

    /** Offers the waitlist units that the gate has set aside for it. */
    void reclaim(SaleRow sale, int units, String operation) {
        movements.add(sale, Account.AVAILABLE, Account.AVAILABLE, units, operation);
        offer(sale, units);
    }

    /** For a sale whose gate has been shut and drained, and which has been drawn if it is a draw. */
    public void openWaitlist(SaleRow sale) {
        sql.update("UPDATE sales SET phase = 'waitlist' WHERE id = ?", sale.id());
        offer(publish(sale.id()), 0);
    }

    /** Units that are free and not in the gate go to the waitlist first, and to the gate if it does not take them. */
    private void offer(SaleRow sale, int units) {
        boolean listOpen = sale.waitlistEndsAt() != null && nowMillis < sale.waitlistEndsAt();
        if (sale.phase() == Phase.WAITLIST && listOpen) {
            new Waitlist(this, sale).serve(available(sale));
        } else if (!sale.pastGate()) {
            int left = listOpen && !sale.isDraw() ? new Waitlist(this, sale).serve(units) : units;
            tell(sale, left > 0 ? new Change.Add(sale.id(), left) : new Change.Nothing());
        }
    }

    /** Closes the books of a sale whose gate has been shut and drained. */
    public void close(SaleRow sale) {
        sql.update("UPDATE sales SET phase = 'closed' WHERE id = ?", sale.id());
        movements.add(sale, Account.AVAILABLE, Account.RETURNED, available(sale), null);
        note(EventKind.SALE_ENDED, publish(sale.id()), 0, 0, null);
    }

    /** Accounts for orders that were just written as held. */
    void held(SaleRow sale, int units, List<Run> runs) {
        movements.add(sale, Account.AVAILABLE, Account.HELD, units, null);
        Long expiresAt = expiry(sale);
        for (Run run : runs) {
            note(EventKind.ORDER_HELD, sale, run.first, run.last, null);
            if (expiresAt != null) {
                timers.add(sale.id(), run, expiresAt);
            }
        }
        if (available(sale) == 0 && sale.available() > 0) {
            note(EventKind.SALE_SOLD_OUT, sale, 0, 0, null);
        }
    }

    /** The window starts when the order is stored, so time spent queued is not taken from the shopper. */
    @Nullable
    Long expiry(SaleRow sale) {
        Integer seconds = sale.paymentWindowSeconds();
        return seconds == null ? null : nowMillis + seconds * 1000L;
    }

    /** The order must be held. */
    public void pay(SaleRow sale, OrderRow order) {
        setStatus(List.of(order), OrderStatus.HELD, OrderStatus.PAID, "expires_at = NULL");
        movements.add(sale, Account.HELD, Account.PAID, order.quantity(), null);
        tell(sale, new Change.Mark(order.id(), order.shopperId(), OrderStatus.PAID));
        note(EventKind.ORDER_PAID, sale, order.id().serial(), order.id().serial(), null);
    }

    /** Cancels or expires held orders of one sale. A lapse counts against the shopper; a cancel by staff does not. */
    public void release(SaleRow sale, List<OrderRow> orders, OrderStatus status, boolean lapse) {
        setStatus(orders, OrderStatus.HELD, status, "live = NULL, lapsed = " + lapse);
        giveBack(sale, orders, Account.HELD);
        for (OrderRow order : orders) {
            if (lapse) {
                tell(sale, new Change.Lapse(sale.id(), order.shopperId()));
            }
            note(EventKind.ORDER_LAPSED, sale, order.id().serial(), order.id().serial(), null);
        }
    }

    /** The order must be paid. Without a restock it keeps its units, and stays the shopper's one live order. */
    public void refund(SaleRow sale, OrderRow order, boolean restock) {
        setStatus(List.of(order), OrderStatus.PAID, OrderStatus.REFUNDED, restock ? "live = NULL" : "live = TRUE");
        if (restock) {
            giveBack(sale, List.of(order), Account.PAID);
        } else {
            tell(sale, new Change.Mark(order.id(), order.shopperId(), OrderStatus.REFUNDED));
        }
    }

    /** Moves a held order's deadline, and notes that it has been moved. */
    public void extend(OrderRow order, long expiresAtMillis) {
        OrderId id = order.id();
        sql.update(
                "UPDATE orders SET expires_at = ?, extended = TRUE WHERE sale_id = ? AND serial = ?",
                expiresAtMillis,
                id.saleId(),
                id.serial());
        timers.add(id.saleId(), new Run(id.serial(), id.serial()), expiresAtMillis);
    }

    /** Notes an event for the webhooks, if the sale has any. The serials are 0 for a sale's own event. */
    public void note(EventKind kind, SaleRow sale, long firstSerial, long lastSerial, @Nullable String detail) {
        if (sale.policy().notifies()) {
            events.add(new @Nullable Object[] {nowMillis, kind, sale.id(), firstSerial, lastSerial, detail});
        }
    }

    private void giveBack(SaleRow sale, List<OrderRow> orders, Account from) {
        int units = orders.stream().mapToInt(OrderRow::quantity).sum();
        orders.forEach(order -> tell(sale, new Change.Drop(order.id(), order.shopperId())));
        if (sale.phase() == Phase.CLOSED) {
            movements.add(sale, from, Account.RETURNED, units, null);
        } else {
            movements.add(sale, from, Account.AVAILABLE, units, null);
            offer(sale, units);
        }
    }

    void setStatus(List<OrderRow> orders, OrderStatus from, OrderStatus to, String alsoSet) {
        String these = OrderId.condition(orders.stream().map(OrderRow::id).toList());
        if (sql.update("UPDATE orders SET status = ?, " + alsoSet + " WHERE status = ? AND " + these, to, from)
                != orders.size()) {
            throw new IllegalStateException("An order is no longer " + from);
        }
        sql.insertAll(
                "INSERT INTO order_history (sale_id, status, serial, at)",
                orders.stream()
                        .map(order -> new Object[] {
                            order.id().saleId(), to, order.id().serial(), nowMillis
                        })
                        .toList(),
                "");
    }

    void tell(SaleRow sale, Change change) {
        tell(gate(sale).id(), change);
    }

    private void tell(long gateId, Change change) {
        if (findGate(gateId).orElseThrow().loaded()) {
            changes.computeIfAbsent(gateId, _ -> new ArrayList<>()).add(change);
        }
    }

    boolean republishes() {
        return !republished.isEmpty();
    }

    /** Writes what was gathered, and names the gates that have changes to learn. */
    Set<Long> finish(Ledger.GateFeed feed) {
        movements.write();
        timers.write(sql);
        sql.insertAll("INSERT INTO events (at, kind, sale_id, first_serial, last_serial, detail)", events, "");
        changes.forEach((gateId, told) -> {
            long number = findGate(gateId).orElseThrow().changeNumber() + 1;
            sql.update("UPDATE gates SET change_number = ? WHERE id = ?", number, gateId);
            sql.update("INSERT INTO gate_changes VALUES (?, ?, ?)", gateId, number, feed.encode(told));
        });
        Ledger.republish(sql, republished);
        return changes.keySet();
    }
}
