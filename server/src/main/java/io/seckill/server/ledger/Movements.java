package io.seckill.server.ledger;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.books.Account;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A transaction's moves of units. Counters change only here, so each change has its row in {@code stock_movements}. */
final class Movements {
    private record Move(
            @Nullable Long productId,
            long saleId,
            Account source,
            Account target,
            @Nullable String operation) {}

    private final Sql sql;
    private final long nowMillis;
    private final Map<Move, Integer> moves = new LinkedHashMap<>();
    private final Map<Long, Map<Account, Integer>> saleChanges = new HashMap<>();

    /** Sorted, so that products are locked in one order. */
    private final Map<Long, Integer> productChanges = new TreeMap<>();

    Movements(Sql sql, long nowMillis) {
        this.sql = sql;
        this.nowMillis = nowMillis;
    }

    void add(SaleRow sale, Account source, Account target, int units, @Nullable String operation) {
        if (units == 0) {
            return;
        }
        moves.merge(new Move(sale.productId(), sale.id(), source, target, operation), units, Integer::sum);
        Map<Account, Integer> counters = saleChanges.computeIfAbsent(sale.id(), _ -> new EnumMap<>(Account.class));
        counters.merge(source, -units, Integer::sum);
        counters.merge(target, units, Integer::sum);
        boolean toProduct = target == Account.PRODUCT || target == Account.RETURNED;
        if (sale.productId() != null && (toProduct || source == Account.PRODUCT)) {
            productChanges.merge(sale.productId(), toProduct ? units : -units, Integer::sum);
        }
    }

    int change(long saleId, Account account) {
        return saleChanges.getOrDefault(saleId, Map.of()).getOrDefault(account, 0);
    }

    void write() {
        if (moves.isEmpty()) {
            return;
        }
        productChanges.forEach(this::changeProduct);
        // The table's own constraint refuses a sale that would give out more units than it has.
        sql.defer("UPDATE sales SET version = version + 1"
                + ", stock = stock - " + changeOf(Account.PRODUCT) + " - " + changeOf(Account.OUTSIDE)
                + ", available = available + " + changeOf(Account.AVAILABLE)
                + ", held = held + " + changeOf(Account.HELD)
                + ", paid = paid + " + changeOf(Account.PAID)
                + ", returned = returned + " + changeOf(Account.RETURNED)
                + " WHERE id IN " + Sql.in(saleChanges.keySet()));
        List<@Nullable Object[]> rows = new ArrayList<>();
        moves.forEach((move, units) -> rows.add(new @Nullable Object[] {
            nowMillis, move.productId, move.saleId, move.source, move.target, units, move.operation
        }));
        sql.deferInserts(
                "INSERT INTO stock_movements (at, product_id, sale_id, source, target, units, operation)", rows);
    }

    /** An expression for each sale's change to the account, so that one statement serves any number of sales. */
    private String changeOf(Account account) {
        StringJoiner cases = new StringJoiner(" ", "CASE id ", " ELSE 0 END").setEmptyValue("0");
        saleChanges.forEach((saleId, counters) -> {
            if (counters.containsKey(account)) {
                cases.add("WHEN " + saleId + " THEN " + counters.get(account));
            }
        });
        return cases.toString();
    }

    private void changeProduct(long productId, int units) {
        if (sql.update(
                        "UPDATE products SET available = available + ? WHERE id = ? AND available + ? >= 0",
                        units,
                        productId,
                        units)
                == 0) {
            long available = sql.number("SELECT available FROM products WHERE id = ?", productId);
            String detail = "stock needs " + -units + " units, and the product has " + available
                    + " that are not frozen in a sale";
            throw new Refusal(Problem.of(ErrorCode.NOT_ENOUGH_STOCK, detail, "stock"), 1);
        }
    }
}
