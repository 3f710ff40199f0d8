package io.seckill.server.ledger;

import io.seckill.model.Json;
import io.seckill.model.order.RejectReason;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.Deadlines;
import io.seckill.server.books.Exits;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Supply;
import io.seckill.server.books.Turns;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the gate's entries as orders. It takes nothing on trust: it checks stock and limits again, and leaves the one
 * live order per shopper to the unique key. Storing an entry twice changes nothing.
 */
public final class Intake {
    private static final String INSERT =
            "INSERT INTO orders (sale_id, serial, shopper_id, quantity, created_at, status, live, expires_at, reason";

    /**
     * What was stored, and the gates that need attention afterwards.
     *
     * @param held by {@link Entry#start}
     * @param behind gates that must learn the ledger's changes before these entries are settled, lest a rejected order
     *     be taken for a held one
     * @param contradicted gates that granted what the ledger could not
     */
    public record Outcome(Map<OrderId, HeldEntry> held, Set<Long> behind, Set<Long> contradicted) {}

    private final Books books;
    private final boolean rowByRow;
    /** Whether the statement has the columns for keys and prices, which a batch without any is spared. */
    private final boolean wide;

    private final StringBuilder rows = new StringBuilder(INSERT);
    private final int headLength;
    private final Map<SaleRow, List<Entry.Reservation>> joiners = new HashMap<>();
    private final Outcome outcome = new Outcome(new HashMap<>(), new HashSet<>(), new HashSet<>());

    private Intake(Books books, boolean rowByRow, boolean wide) {
        this.books = books;
        this.rowByRow = rowByRow;
        this.wide = wide;
        headLength = rows.append(wide ? ", purchase_key, own_price_minor) VALUES " : ") VALUES ")
                .length();
    }

    /** One transaction for them all. Only if MySQL refuses it is each reservation tried alone. */
    public static Outcome store(Ledger ledger, List<Entry> entries) {
        boolean wide = !entries.stream().allMatch(Entry::isPlain);
        try {
            return ledger.transaction(books -> new Intake(books, false, wide).storeAll(entries));
        } catch (SqlFault e) {
            return ledger.transaction(books -> new Intake(books, true, wide).storeAll(entries));
        }
    }

    /** For a pipeline with no gate, whose caller has locked the books and checked the purchase. */
    public static void storeOne(Books books, SaleRow sale, Entry.Reservation reservation) {
        Intake intake = new Intake(books, false, !reservation.isPlain());
        intake.reserve(sale, List.of(reservation), books.nowMillis(), false, Allowances.UNLIMITED);
        intake.insertRows();
    }

    /** Whether a change of stock has been made already. */
    public static boolean knows(Sql sql, long saleId, String operation) {
        return sql.number("SELECT COUNT(*) FROM stock_movements WHERE sale_id = ? AND operation = ?", saleId, operation)
                > 0;
    }

    private Outcome storeAll(List<Entry> entries) {
        Unstored unstored = new Unstored(entries);
        books.lock(
                entries.stream().map(Entry::gateId).collect(Collectors.toSet()),
                Stream.concat(
                                entries.stream().map(Entry::saleId),
                                entries.stream()
                                        .flatMap(entry -> Stream.ofNullable(entry.replaced()))
                                        .map(OrderId::saleId))
                        .collect(Collectors.toSet()),
                unstored.query());
        List<Entry> fresh = unstored.left(books.sql());
        if (fresh.size() < entries.size()) {
            entries.forEach(entry -> outcome.behind.add(entry.gateId()));
        }
        fresh.forEach(this::cancelReplaced);
        Allowances allowances = Allowances.read(books, fresh);
        for (Entry entry : fresh) {
            books.find(entry.saleId())
                    .filter(sale -> sale.gateId() == entry.gateId())
                    .ifPresent(sale -> storeEntry(sale, entry, allowances));
        }
        insertRows();
        listJoiners();
        return outcome;
    }

    /** First, so that the limits do not count both entries. A sealed list stands whatever a gate says. */
    private void cancelReplaced(Entry entry) {
        OrderId old = entry.replaced();
        if (old != null) {
            books.find(old.saleId())
                    .filter(sale -> books.gate(sale).epoch() == entry.epoch() && takesEntries(sale))
                    .ifPresent(sale -> OrderRow.find(books.sql(), old)
                            .ifPresent(order -> books.apply(sale, Exits.replace(books.of(sale), order.booked()))));
        }
    }

    private static boolean takesEntries(SaleRow sale) {
        FairStart fair = sale.fairStart();
        return fair != null && !fair.isSealed();
    }

    private void listJoiners() {
        joiners.forEach((sale, reservations) -> {
            Waitlist waitlist = new Waitlist(books.sql(), sale.id(), books.nowMillis());
            List<Waitlist.Place> places = new ArrayList<>();
            int last = Math.max(waitlist.lastPlace(), sale.isFairStart() ? FairStart.LAST_SEALED_PLACE : 0);
            reservations.forEach(each -> places.add(
                    new Waitlist.Place(last + places.size() + 1, each.id().serial(), each.quantity())));
            waitlist.append(places);
        });
        joiners.clear();
    }

    private void storeEntry(SaleRow sale, Entry entry, Allowances allowances) {
        Entry.Withdrawal withdrawal = entry.withdrawal();
        if (entry.epoch() != books.gate(sale).epoch()) {
            // It was not in the rebuild's snapshot, so its units are on sale again.
            GateLosses.noteDropped(books, entry);
        } else if (withdrawal == null) {
            boolean toBeDrawn = sale.isDraw() || (entry.inLobby() && takesEntries(sale));
            if (reserve(sale, entry.reservations(), entry.atMillis(), toBeDrawn, allowances)) {
                outcome.held.put(entry.start(), new HeldEntry(entry, Deadlines.ofNewHold(sale, books.nowMillis())));
            }
        } else if (withdrawal.units() > books.available(sale)) {
            outcome.contradicted.add(sale.gateId());
        } else if (withdrawal.forWaitlist()) {
            insertRows();
            listJoiners();
            books.apply(sale, Turns.reclaim(books.of(sale), withdrawal.units(), withdrawal.operation()));
        } else {
            books.apply(sale, Supply.remove(books.of(sale), withdrawal.units(), withdrawal.operation()));
        }
    }

    /** Orders that wait are entries if they are to be drawn, and otherwise join the waitlist. True if all are held. */
    private boolean reserve(
            SaleRow sale,
            List<Entry.Reservation> reservations,
            long atMillis,
            boolean toBeDrawn,
            Allowances allowances) {
        Long expiresAt = Deadlines.ofNewHold(sale, books.nowMillis());
        String held = "," + atMillis + ",'held',1," + expiresAt + ",NULL";
        String entered = "," + atMillis + ",'entered',1,NULL,NULL";
        List<Books.Run> runs = new ArrayList<>();
        boolean inRun = false;
        int available = books.available(sale);
        boolean allHeld = true;
        int units = 0;
        for (Entry.Reservation reservation : reservations) {
            RejectReason reason = units + reservation.units() > available
                    ? RejectReason.NO_STOCK
                    : allowances.permit(sale, reservation)
                            ? write(reservation, reservation.waits() ? entered : held)
                            : RejectReason.LIMIT_REACHED;
            if (reason != null) {
                reject(sale, reservation, atMillis, reason);
            } else {
                allowances.spend(sale, reservation);
                if (!reservation.waits()) {
                    units += reservation.quantity();
                    long serial = reservation.id().serial();
                    runs.add(new Books.Run(inRun ? runs.remove(runs.size() - 1).first() : serial, serial));
                } else if (toBeDrawn) {
                    books.count(sale, LineTally.Count.ENTRANTS, 1);
                } else {
                    joiners.computeIfAbsent(sale, _ -> new ArrayList<>()).add(reservation);
                }
            }
            inRun = reason == null && !reservation.waits();
            allHeld &= inRun;
        }
        if (units > 0) {
            books.held(sale, units, runs);
            books.expireAt(sale, runs, expiresAt);
        }
        if (toBeDrawn) {
            books.note(
                    WebhookEvent.ORDER_ENTERED,
                    sale,
                    reservations.getFirst().id().serial(),
                    reservations.getLast().id().serial(),
                    null);
        }
        return allHeld;
    }

    /** Gives the reason if the row was tried alone and refused. */
    private @Nullable RejectReason write(Entry.Reservation reservation, String lastColumns) {
        append(reservation, lastColumns);
        if (!rowByRow) {
            return null;
        }
        books.sql().flush();
        try {
            insertRows();
            return null;
        } catch (SqlFault e) {
            return e.isDuplicate() ? RejectReason.LIMIT_REACHED : RejectReason.NOT_STORABLE;
        }
    }

    private void reject(SaleRow sale, Entry.Reservation reservation, long atMillis, RejectReason reason) {
        append(reservation, "," + atMillis + ",'rejected',NULL,NULL,'" + Json.name(reason) + "'");
        if (rowByRow) {
            insertRows();
        }
        books.sql()
                .update(
                        "INSERT INTO order_history VALUES (?, 'rejected', ?, ?)",
                        sale.id(),
                        reservation.id().serial(),
                        books.nowMillis());
        books.tell(sale, new Change.Drop(reservation.id(), reservation.shopperId()));
        if (reason != RejectReason.NO_STOCK) {
            books.tell(sale, new Change.Add(sale.id(), reservation.units()));
        }
        outcome.behind.add(sale.gateId());
        if (reason != RejectReason.NOT_STORABLE) {
            outcome.contradicted.add(sale.gateId());
        }
    }

    /** Only numbers and our own constants go into the statement, so it needs no placeholders. */
    private void append(Entry.Reservation reservation, String lastColumns) {
        rows.append('(')
                .append(reservation.id().saleId())
                .append(',')
                .append(reservation.id().serial())
                .append(',')
                .append(reservation.shopperId())
                .append(',')
                .append(reservation.quantity())
                .append(lastColumns);
        if (wide) {
            rows.append(',').append(reservation.key()).append(',').append(reservation.ownPriceMinor());
        }
        rows.append("),");
    }

    /** A row that is tried alone is not deferred, so that its fault is its own. */
    private void insertRows() {
        if (rows.length() > headLength) {
            String statement = rows.substring(0, rows.length() - 1);
            rows.setLength(headLength);
            books.sql().defer(statement);
            if (rowByRow) {
                books.sql().flush();
            }
        }
    }
}
