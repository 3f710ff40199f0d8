package io.seckill.server.report;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.Statement;
import io.seckill.model.report.StatementLine;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.payment.PaymentRow;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Adds up and lists payments. */
final class Statements {
    private static final String TOTAL = "amount_minor + shipping_minor + tax_minor";

    private record Sold(long orders, long units, long shipped) {}

    private Statements() {}

    /** Needs a snapshot, since it compares the payments with the orders. */
    static Statement of(Sql sql, Scope scope) {
        Map<String, StatementLine> lines = new TreeMap<>();
        Map<String, Long> costs = new HashMap<>();
        List<Long> saleIds = new ArrayList<>(List.of(Ids.NONE));
        Sold total = new Sold(0, 0, 0);
        for (Listing listing : scope.sales(sql)) {
            SaleRow sale = listing.row();
            Sold sold = sql.first(
                            "SELECT COUNT(*), SUM(quantity), COUNT(tracking_number) FROM orders WHERE sale_id = ? AND status = 'paid'",
                            row -> new Sold(row.getLong(1), row.getLong(2), row.getLong(3)),
                            sale.id())
                    .orElseThrow();
            total = new Sold(total.orders + sold.orders, total.units + sold.units, total.shipped + sold.shipped);
            costs.merge(sale.currency(), sold.units * sale.priceMinor(), Long::sum);
            lines.put(sale.currency(), new StatementLine(sale.currency(), 0, 0, 0, 0, 0, 0, 0, 0));
            saleIds.add(sale.id());
        }
        sql.list(
                        "SELECT currency, COUNT(*), SUM(" + TOTAL + "), "
                                + String.join(
                                        ", ",
                                        sum(PaymentState.KEPT, TOTAL),
                                        sum(PaymentState.REFUNDED, TOTAL),
                                        sum(PaymentState.OWED, TOTAL),
                                        sum(PaymentState.KEPT, "amount_minor"),
                                        sum(PaymentState.KEPT, "shipping_minor"),
                                        sum(PaymentState.KEPT, "tax_minor"))
                                + " FROM payments FORCE INDEX (PRIMARY) WHERE sale_id IN " + Sql.in(saleIds)
                                + " GROUP BY currency",
                        row -> new StatementLine(
                                row.getString(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                row.getLong(6),
                                row.getLong(7),
                                row.getLong(8),
                                row.getLong(9)))
                .forEach(line -> lines.put(line.currency(), line));
        boolean balanced = lines.values().stream()
                .allMatch(line -> line.keptGoodsMinor() == costs.getOrDefault(line.currency(), 0L));
        return new Statement(List.copyOf(lines.values()), total.orders, total.units, total.shipped, balanced);
    }

    private static String sum(PaymentState state, String amount) {
        return "SUM(IF(state = '" + Json.name(state) + "', " + amount + ", 0))";
    }

    /** Newest first: the head of each range of an index, merged, so that the cost does not grow with the payments. */
    static List<Payment> payments(Sql sql, Scope scope, Optional<PaymentState> state, long beforeId, int most) {
        List<String> ranges = scope.equals(Scope.ALL_REAL)
                ? List.of("FORCE INDEX (payments_state) WHERE rehearsal = FALSE")
                : scope.sales(sql).stream()
                        .map(sale -> "FORCE INDEX (payments_sale_state) WHERE sale_id = "
                                + sale.row().id())
                        .toList();
        List<Long> ids = new ArrayList<>();
        for (String range : ranges) {
            for (PaymentState each : state.map(List::of).orElse(List.of(PaymentState.values()))) {
                ids.addAll(sql.list(
                        "SELECT id FROM payments " + range + " AND state = ? AND id < ? ORDER BY id DESC LIMIT ?",
                        row -> row.getLong(1),
                        each,
                        beforeId,
                        most));
            }
        }
        List<Long> newest =
                ids.stream().sorted(Comparator.reverseOrder()).limit(most).toList();
        return newest.isEmpty()
                ? List.of()
                : sql.list(
                        "SELECT * FROM payments WHERE id IN " + Sql.in(newest) + " ORDER BY id DESC",
                        row -> PaymentRow.read(row).show());
    }
}
