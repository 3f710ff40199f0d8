package io.seckill.server.delivery;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.server.household.HouseholdLimit;
import io.seckill.server.household.HouseholdLimit.Counted;
import io.seckill.server.household.Marks;
import io.seckill.server.household.Place;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the households of some orders have taken, as one transaction sees it. Its statements are the same however many they are. */
final class HouseholdTally {

    private static final int LOCKS = 1021;

    /** An order that is to count at these details. Its sale has a limit. */
    record Bid(SaleRow sale, OrderRow order, DeliveryDetails details) {}

    /** What a bid would add. An order that counts already keeps the marks that its account had then. */
    private record Change(Marks address, Marks account) {
        Marks both() {
            return address.and(account);
        }
    }

    private final Sql sql;

    /** For each of the bids' orders that counts already. */
    private final Map<OrderId, Set<Long>> addressMarks = new HashMap<>();

    private final Map<Bid, Change> changes = new HashMap<>();
    private final Map<Long, List<Long>> salesWith = new HashMap<>();
    private final Map<OrderId, Counted> counted = new HashMap<>();
    private final Map<OrderId, Bid> added = new LinkedHashMap<>();

    private HouseholdTally(Sql sql, Collection<Bid> bids, boolean locking) {
        this.sql = sql;
        if (!bids.isEmpty()) {
            readChanges(bids);
        }
        if (!changes.isEmpty()) {
            if (locking) {
                lockMarks();
            }
            readOthers();
        }
    }

    static HouseholdTally read(Sql sql, Collection<Bid> bids) {
        return new HouseholdTally(sql, bids, false);
    }

    /** Until the transaction ends, no other can add to these households. */
    static HouseholdTally lock(Sql sql, Collection<Bid> bids) {
        return new HouseholdTally(sql, bids, true);
    }

    private void readChanges(Collection<Bid> bids) {
        sql.each(
                "SELECT sale_id, serial, mark, of_address FROM household_marks WHERE "
                        + OrderId.condition(
                                bids.stream().map(bid -> bid.order.id()).toList()),
                row -> {
                    Set<Long> marks = addressMarks.computeIfAbsent(
                            new OrderId(row.getLong(1), row.getLong(2)), _ -> new HashSet<>());
                    if (row.getBoolean(4)) {
                        marks.add(row.getLong(3));
                    }
                });
        Map<Long, Marks> accounts = accounts(bids.stream()
                .filter(bid -> !counts(bid))
                .map(bid -> bid.order.shopperId())
                .toList());
        for (Bid bid : bids) {
            PostalAddress to = bid.details.address();
            Marks address = to == null ? Marks.NONE : Marks.of(Place.of(to));
            if (!address.borne().equals(addressMarks.get(bid.order.id()))) {
                changes.put(
                        bid,
                        new Change(
                                address,
                                counts(bid) ? Marks.NONE : requireNonNull(accounts.get(bid.order.shopperId()))));
            }
        }
    }

    private Map<Long, Marks> accounts(List<Long> shopperIds) {
        Map<Long, Marks> accounts = new HashMap<>();
        shopperIds.forEach(id -> accounts.put(id, Marks.ofAccount(id, null, null)));
        if (!shopperIds.isEmpty()) {
            // An email address is stored only once it is proven.
            sql.each(
                    "SELECT id, IF(phone_proven, phone, NULL) AS phone, email FROM shoppers WHERE id IN "
                            + Sql.in(shopperIds),
                    row -> accounts.put(
                            row.getLong(1),
                            Marks.ofAccount(row.getLong(1), row.stringOrNull("phone"), row.stringOrNull("email"))));
        }
        return accounts;
    }

    /** In one order, so that two transactions cannot wait for each other. */
    private void lockMarks() {
        sql.insertAll(
                "INSERT INTO household_locks",
                changes.values().stream()
                        .flatMap(change -> change.both().all().stream())
                        .map(mark -> Math.floorMod(mark, LOCKS))
                        .distinct()
                        .sorted()
                        .map(lock -> new Object[] {lock})
                        .toList(),
                "ON DUPLICATE KEY UPDATE id = id");
    }

    private void readOthers() {
        Set<Long> gates = new HashSet<>();
        for (Bid bid : changes.keySet()) {
            gates.add(bid.sale.gateId());
            salesWith.computeIfAbsent(bid.sale.id(), _ -> Households.salesWith(sql, bid.sale));
        }
        Set<Long> sought = changes.values().stream()
                .flatMap(change -> change.both().sought().stream())
                .collect(Collectors.toSet());
        if (!sought.isEmpty()) {
            sql.each(
                    "SELECT m.sale_id, m.serial, m.mark, o.quantity FROM household_marks m FORCE INDEX (household_marks_mark)"
                            + " STRAIGHT_JOIN orders o ON o.sale_id = m.sale_id AND o.serial = m.serial"
                            + " WHERE m.gate_id IN " + Sql.in(gates) + " AND m.mark IN " + Sql.in(sought)
                            + " AND o.live",
                    row -> marksOf(new OrderId(row.getLong(1), row.getLong(2)), row.getInt(4))
                            .add(row.getLong(3)));
        }
    }

    private Set<Long> marksOf(OrderId id, int quantity) {
        return counted.computeIfAbsent(id, _ -> new Counted(quantity, new HashSet<>()))
                .marks();
    }

    /** Whether the order counted before this transaction, at whatever address. */
    boolean counts(Bid bid) {
        return addressMarks.containsKey(bid.order.id());
    }

    boolean hasAdded(Bid bid) {
        return added.containsKey(bid.order.id());
    }

    /** An order that counts at this address already is not judged again. */
    boolean allows(Bid bid) {
        Change change = changes.get(bid);
        if (change == null) {
            return true;
        }
        List<Long> sales = requireNonNull(salesWith.get(bid.sale.id()));
        return HouseholdLimit.allows(
                requireNonNull(bid.sale.access().householdLimit()),
                bid.order.quantity(),
                change.both(),
                counted.entrySet().stream()
                        .filter(other -> !other.getKey().equals(bid.order.id())
                                && sales.contains(other.getKey().saleId()))
                        .map(Map.Entry::getValue)
                        .toList());
    }

    void add(Bid bid) {
        added.put(bid.order.id(), bid);
        Change change = changes.get(bid);
        if (change != null) {
            Set<Long> marks = marksOf(bid.order.id(), bid.order.quantity());
            marks.removeAll(addressMarks.getOrDefault(bid.order.id(), Set.of()));
            marks.addAll(change.both().borne());
        }
    }

    /** Each order gets its own copy of the details, so that it cannot take on an address that is saved later. */
    void store() {
        List<OrderId> moved = new ArrayList<>();
        List<Object[]> marks = new ArrayList<>();
        List<Object[]> copies = new ArrayList<>();
        added.forEach((id, bid) -> {
            Change change = changes.get(bid);
            if (change == null) {
                return;
            }
            if (counts(bid)) {
                moved.add(id);
            }
            for (long mark : change.both().borne()) {
                boolean ofAddress = change.address.borne().contains(mark);
                marks.add(new Object[] {id.saleId(), id.serial(), mark, ofAddress, bid.sale.gateId()});
            }
            copies.add(new Object[] {id.saleId(), id.serial(), Json.text(bid.details)});
        });
        if (!moved.isEmpty()) {
            sql.update("DELETE FROM household_marks WHERE of_address AND " + OrderId.condition(moved));
        }
        sql.insertAll("INSERT INTO household_marks", marks, "");
        sql.insertAll("REPLACE INTO order_details (sale_id, serial, content)", copies, "");
    }
}
