package io.seckill.server.ledger;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.draw.LineCounts;
import io.seckill.server.books.FairStart;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/** A transaction's changes to the counts of fair starts, and how those counts are read. */
public final class LineTally {
    /** To select beside {@code s.*} of {@code sales s}. */
    public static final String WAITING =
            "IF(s.allocation = 'fair_start', (SELECT SUM(b.waiting) FROM waitlist_blocks b WHERE b.sale_id = s.id), 0) AS waiting";

    enum Count {
        ENTRANTS,
        TURNS,
        CLAIMS,
        WALK_AWAYS
    }

    private final Map<Long, Map<Count, Integer>> changes = new HashMap<>();

    LineTally() {}

    /** From a row with {@link #WAITING}. */
    public static LineCounts read(Row row) {
        return new LineCounts(
                requireNonNullElse(row.intOrNull("entry_count"), row.getInt("entrants")),
                Math.max(0, row.getInt("last_place") - FairStart.LAST_SEALED_PLACE),
                row.getLong("waiting"),
                row.getInt("turns"),
                row.getInt("claims"),
                row.getInt("walk_aways"));
    }

    void add(SaleRow sale, Count count, int orders) {
        if (sale.isFairStart() && orders != 0) {
            changes.computeIfAbsent(sale.id(), _ -> new EnumMap<>(Count.class)).merge(count, orders, Integer::sum);
        }
    }

    void write(Sql sql) {
        changes.forEach((saleId, counts) -> {
            StringJoiner columns = new StringJoiner(", ");
            counts.forEach(
                    (count, orders) -> columns.add(Json.name(count) + " = " + Json.name(count) + " + " + orders));
            sql.defer("UPDATE sales SET " + columns + " WHERE id = ?", saleId);
        });
    }
}
