package io.seckill.server.ledger;

import io.seckill.server.books.Eligibility;
import io.seckill.server.platform.Sql;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ledger's own count of what a batch's shoppers have in campaigns with limits. */
final class Allowances {
    static final Allowances UNLIMITED = new Allowances(Map.of());

    /** Stands in for a slot's start in the count over the whole campaign. */
    private static final long ANY_SLOT = -1;

    private record Tally(long gateId, long slot, long shopperId) {}

    private final Map<Long, GateRow> limitedGates;
    private final Map<Tally, Integer> units = new HashMap<>();

    private Allowances(Map<Long, GateRow> limitedGates) {
        this.limitedGates = limitedGates;
    }

    static Allowances read(Books books, List<Entry> entries) {
        Map<Long, GateRow> gates = new HashMap<>();
        Set<Long> shoppers = new HashSet<>();
        for (Entry entry : entries) {
            books.findGate(entry.gateId()).filter(GateRow::limitsShoppers).ifPresent(gate -> {
                gates.put(gate.id(), gate);
                entry.reservations().forEach(reservation -> shoppers.add(reservation.shopperId()));
            });
        }
        Allowances allowances = new Allowances(gates);
        if (!shoppers.isEmpty()) {
            books.sql()
                    .each(
                            "SELECT s.gate_id, s.starts_at, o.shopper_id, o.quantity FROM orders o FORCE INDEX (orders_one_live)"
                                    + " STRAIGHT_JOIN sales s ON s.id = o.sale_id WHERE o.live AND o.shopper_id IN "
                                    + Sql.in(shoppers)
                                    + " AND s.gate_id IN " + Sql.in(gates.keySet()),
                            row -> allowances.count(row.getLong(1), row.getLong(2), row.getLong(3), row.getInt(4)));
        }
        return allowances;
    }

    boolean permit(SaleRow sale, Entry.Reservation reservation) {
        GateRow gate = limitedGates.isEmpty() ? null : limitedGates.get(sale.gateId());
        if (gate == null) {
            return true;
        }
        Eligibility.Standing standing = new Eligibility.Standing(
                0,
                units.getOrDefault(new Tally(gate.id(), sale.startsAt(), reservation.shopperId()), 0),
                units.getOrDefault(new Tally(gate.id(), ANY_SLOT, reservation.shopperId()), 0));
        return gate.limits().allow(standing, reservation.quantity());
    }

    void spend(SaleRow sale, Entry.Reservation reservation) {
        if (!limitedGates.isEmpty() && limitedGates.containsKey(sale.gateId())) {
            count(sale.gateId(), sale.startsAt(), reservation.shopperId(), reservation.quantity());
        }
    }

    private void count(long gateId, long slot, long shopperId, int quantity) {
        units.merge(new Tally(gateId, slot, shopperId), quantity, Integer::sum);
        units.merge(new Tally(gateId, ANY_SLOT, shopperId), quantity, Integer::sum);
    }
}
