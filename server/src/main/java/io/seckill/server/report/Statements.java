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

    private record Sold(long orders, long units, long shipped, long costMinor) {}

    /**
     * What partial refunds took from payments that are kept.
     *
     * @param ofEndedOrdersMinor the goods of those payments whose order was refunded with a restock, and so costs nothing
     */
    private record Returned(long goodsMinor, long shippingMinor, long taxMinor, long ofEndedOrdersMinor) {}

    private Statements() {}

    /** Needs a snapshot, since it compares the payments with the orders. */
    static Statement of(Sql sql, Scope scope) {
        Map<String, StatementLine> lines = new TreeMap<>();
        Map<String, Long> unpaid = new HashMap<>();
        List<Long> saleIds = new ArrayList<>(List.of(Ids.NONE));
        Sold total = new Sold(0, 0, 0, 0);
        for (Listing listing : scope.sales(sql)) {
            SaleRow sale = listing.row();
            Sold sold = sql.first(
                            "SELECT COUNT(*), SUM(o.quantity), COUNT(o.tracking_number), SUM(" + Goods.COST + ")"
                                    + Goods.paidOrders(sale),
                            row -> new Sold(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                            sale.id())
                    .orElseThrow();
            total = new Sold(total.orders + sold.orders, total.units + sold.units, total.shipped + sold.shipped, 0);
            unpaid.merge(sale.currency(), sold.costMinor, Long::sum);
            lines.put(sale.currency(), new StatementLine(sale.currency(), 0, 0, 0, 0, 0, 0, 0, 0));
            saleIds.add(sale.id());
        }
        Map<String, Returned> returned = returnedOfKept(sql, Sql.in(saleIds));
        sql.each(
                "SELECT currency, COUNT(*), SUM(" + TOTAL + "), "
                        + String.join(
                                ", ",
                                sum(PaymentState.KEPT, TOTAL + " - refunded_minor"),
                                "SUM(refunded_minor)",
                                sum(PaymentState.OWED, TOTAL + " - refunded_minor"),
                                sum(PaymentState.KEPT, "amount_minor"),
                                sum(PaymentState.KEPT, "shipping_minor"),
                                sum(PaymentState.KEPT, "tax_minor"))
                        + " FROM payments FORCE INDEX (PRIMARY) WHERE sale_id IN " + Sql.in(saleIds)
                        + " GROUP BY currency",
                row -> {
                    String currency = row.getString(1);
                    Returned back = returned.getOrDefault(currency, new Returned(0, 0, 0, 0));
                    unpaid.merge(currency, back.ofEndedOrdersMinor - row.getLong(7), Long::sum);
                    lines.put(
                            currency,
                            new StatementLine(
                                    currency,
                                    row.getLong(2),
                                    row.getLong(3),
                                    row.getLong(4),
                                    row.getLong(5),
                                    row.getLong(6),
                                    row.getLong(7) - back.goodsMinor,
                                    row.getLong(8) - back.shippingMinor,
                                    row.getLong(9) - back.taxMinor));
                });
        boolean balanced = unpaid.values().stream().allMatch(minor -> minor == 0);
        return new Statement(List.copyOf(lines.values()), total.orders, total.units, total.shipped, balanced);
    }

    /** By currency. It starts from the refunds, which are few beside the payments. */
    private static Map<String, Returned> returnedOfKept(Sql sql, String saleIds) {
        Map<String, Returned> returned = new HashMap<>();
        sql.each(
                "SELECT p.currency, SUM(r.goods), SUM(r.shipping), SUM(r.tax), SUM(IF(o.status = 'refunded', p.amount_minor, 0))"
                        + " FROM (SELECT payment_id, SUM(IF(state = 'succeeded', goods_minor, 0)) AS goods,"
                        + " SUM(IF(state = 'succeeded', shipping_minor, 0)) AS shipping, SUM(IF(state = 'succeeded', tax_minor, 0)) AS tax"
                        + " FROM refunds WHERE sale_id IN " + saleIds + " GROUP BY payment_id) r"
                        + " STRAIGHT_JOIN payments p ON p.id = r.payment_id AND p.state = 'kept'"
                        + " STRAIGHT_JOIN orders o ON o.sale_id = p.sale_id AND o.serial = p.serial GROUP BY p.currency",
                row -> returned.put(
                        row.getString(1),
                        new Returned(row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5))));
        return returned;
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
