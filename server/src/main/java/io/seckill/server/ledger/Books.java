package io.seckill.server.ledger;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Problem;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.Account;
import io.seckill.server.books.Effect;
import io.seckill.server.books.Parts;
import io.seckill.server.books.Phase;
import io.seckill.server.books.Ruling;
import io.seckill.server.books.SaleBook;
import io.seckill.server.books.Supply;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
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
    private final LineTally tally = new LineTally();
    private final Turnover turnover = new Turnover();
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

    /** Locks the gates of these sales, as {@link #lock} does. */
    public void lockSales(Collection<Long> saleIds, Sql.Query... thenRead) {
        String ofSales = " FROM sales WHERE id IN " + Sql.in(saleIds);
        if (saleIds.size() == 1) {
            // A variable saves the round trip for its gate's id. A subquery would take its snapshot before the lock.
            sql.defer("SELECT MAX(gate_id) INTO @gate" + ofSales);
            lock("(@gate)", saleIds, thenRead);
        } else {
            lock(sql.list("SELECT DISTINCT gate_id" + ofSales, row -> row.getLong(1)), saleIds, thenRead);
        }
    }

    /** Locks the gates, in the order of their ids, and then reads these sales of theirs, all in one round trip. */
    public void lock(Collection<Long> gateIds, Collection<Long> saleIds, Sql.Query... thenRead) {
        lock(inOrNone(gateIds), saleIds, thenRead);
    }

    private void lock(String gateIds, Collection<Long> saleIds, Sql.Query[] thenRead) {
        List<Sql.Query> queries = new ArrayList<>();
        queries.add(new Sql.Query(
                "SELECT * FROM gates WHERE id IN " + gateIds + " ORDER BY id FOR UPDATE",
                row -> gates.put(row.getLong("id"), GateRow.read(row))));
        queries.add(new Sql.Query(
                "SELECT * FROM sales WHERE id IN " + inOrNone(saleIds),
                row -> sales.put(row.getLong("id"), SaleRow.read(row))));
        Collections.addAll(queries, thenRead);
        sql.together(queries);
    }

    private static String inOrNone(Collection<Long> ids) {
        return ids.isEmpty() ? "(NULL)" : Sql.in(ids);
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

    /** The state to ask a rule about, as this transaction has left it so far. */
    public SaleBook of(SaleRow sale) {
        SaleRow latest = sales.getOrDefault(sale.id(), sale);
        return new SaleBook(latest, available(latest), new Waitlist(sql, sale.id(), nowMillis), nowMillis);
    }

    /** Stores what a rule has granted, or throws its refusal. */
    public void apply(SaleRow sale, Ruling ruling) {
        switch (ruling) {
            case Ruling.Granted(List<Effect> effects) -> apply(sale, effects);
            case Ruling.Refused(Problem problem) -> throw new Refusal(problem, 1);
        }
    }

    public void apply(SaleRow sale, List<Effect> effects) {
        effects.forEach(new Postings(this, sale)::store);
    }

    /** Freezes units of the product for the sale. */
    public void stock(SaleRow sale, int units, @Nullable String operation) {
        apply(sale, Supply.add(of(sale), units, operation));
    }

    void move(SaleRow sale, Effect.Move move) {
        UnaryOperator<Account> own =
                account -> account == Account.PRODUCT ? sale.policy().stockSource() : account;
        movements.add(sale, own.apply(move.from()), own.apply(move.to()), move.units(), move.operation());
        if (move.from() == Account.PRODUCT || move.to() == Account.PRODUCT) {
            republished.add(sale.id());
        }
    }

    /** Counts a payment that has just been stored in the shop's accounts. */
    public void receive(SaleRow sale, String currency, Parts parts, boolean paidItsOrder) {
        if (sale.policy().charges()) {
            turnover.add(nowMillis, sale.id(), currency, parts, paidItsOrder);
        }
    }

    void store(Effect.OfPayment change) {
        if (change instanceof Effect.Keep) {
            turnover.keep(sql, change.paymentId());
        }
        String columns = switch (change.to()) {
            case KEPT -> "reason = NULL";
            case OWED -> "refunded_at = NULL";
            case REFUNDED -> "refunded_at = COALESCE(refunded_at, " + nowMillis + ")";
        };
        sql.update("UPDATE payments SET state = ?, " + columns + " WHERE id = ?", change.to(), change.paymentId());
    }

    /** Accounts for orders that were just written as held. Their timers are set by {@link #expireAt}. */
    void held(SaleRow sale, int units, List<Run> runs) {
        movements.add(sale, Account.AVAILABLE, Account.HELD, units, null);
        runs.forEach(run -> note(WebhookEvent.ORDER_HELD, sale, run.first, run.last, null));

        if (available(sale) == 0 && sale.available() > 0) {
            note(WebhookEvent.SALE_SOLD_OUT, sale, 0, 0, null);
        }
    }

    void expireAt(SaleRow sale, List<Run> runs, @Nullable Long expiresAt) {
        if (expiresAt != null) {
            runs.forEach(run -> timers.add(sale.id(), run, expiresAt));
        }
    }

    void count(SaleRow sale, LineTally.Count count, int orders) {
        tally.add(sale, count, orders);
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
    public void note(WebhookEvent kind, SaleRow sale, long firstSerial, long lastSerial, @Nullable String detail) {
        if (sale.policy().notifies()) {
            events.add(new @Nullable Object[] {nowMillis, kind, sale.id(), firstSerial, lastSerial, detail});
        }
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

    /** Writes what was gathered, and gives what the gates have to learn. */
    List<Ledger.News> finish(Ledger.GateFeed feed) {
        movements.write();
        timers.write(sql);
        tally.write(sql);
        turnover.write(sql);
        sql.deferInserts("INSERT INTO events (at, kind, sale_id, first_serial, last_serial, detail)", events);
        List<Ledger.News> news = new ArrayList<>();
        changes.forEach((gateId, told) -> {
            long number = findGate(gateId).orElseThrow().changeNumber() + 1;
            String content = feed.encode(told);
            sql.defer("UPDATE gates SET change_number = ? WHERE id = ?", number, gateId);
            sql.defer("INSERT INTO gate_changes VALUES (?, ?, ?)", gateId, number, content);
            news.add(new Ledger.News(gateId, number, content));
        });
        Ledger.republish(sql, republished);
        return news;
    }
}
