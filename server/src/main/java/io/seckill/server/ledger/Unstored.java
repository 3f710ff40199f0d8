package io.seckill.server.ledger;

import static java.util.Objects.requireNonNull;

import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds those of some entries that the ledger does not have yet. An entry's orders are stored together, so its first tells. */
public final class Unstored {
    private final Set<Entry> withdrawals = new LinkedHashSet<>();
    private final Map<OrderId, Entry> byFirstOrder = new LinkedHashMap<>();

    Unstored(List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry.withdrawal() == null) {
                byFirstOrder.put(entry.reservations().getFirst().id(), entry);
            } else {
                withdrawals.add(entry);
            }
        }
    }

    public static List<Entry> among(Sql sql, List<Entry> entries) {
        Unstored unstored = new Unstored(entries);
        if (!entries.isEmpty()) {
            sql.together(List.of(unstored.query()));
        }
        return unstored.left(sql);
    }

    Sql.Query query() {
        return new Sql.Query(
                "SELECT sale_id, serial FROM orders WHERE "
                        + (byFirstOrder.isEmpty() ? "FALSE" : OrderId.condition(byFirstOrder.keySet())),
                row -> byFirstOrder.remove(new OrderId(row.getLong(1), row.getLong(2))));
    }

    /** Once the query has run. */
    List<Entry> left(Sql sql) {
        List<Entry> left = new ArrayList<>();
        for (Entry entry : withdrawals) {
            if (!Intake.knows(
                    sql, entry.saleId(), requireNonNull(entry.withdrawal()).operation())) {
                left.add(entry);
            }
        }
        left.addAll(byFirstOrder.values());
        return left;
    }
}
