package io.seckill.server.ledger;

import io.seckill.server.books.Parts;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A transaction's additions to {@code turnover}, so that the accounts need not read each payment. */
public final class Turnover {
    /** Midnight falls on a quarter of an hour in every zone, so MySQL can sum by those with no tables of zones. */
    public static final long QUARTER_MILLIS = 15 * 60_000;

    private static final Parts NOTHING = new Parts(0, 0, 0, 0);
    private static final String ADDED = Stream.of(
                    "payments", "received_minor", "goods_minor", "shipping_minor", "tax_minor", "included_tax_minor")
            .map(column -> column + " = " + column + " + VALUES(" + column + ")")
            .collect(Collectors.joining(", ", "ON DUPLICATE KEY UPDATE ", ""));

    private record Key(long quarter, long saleId, String currency) {}

    private record Sum(long payments, long receivedMinor, Parts paid) {
        Sum plus(Sum other) {
            return new Sum(payments + other.payments, receivedMinor + other.receivedMinor, paid.plus(other.paid));
        }
    }

    private final Map<Key, Sum> sums = new LinkedHashMap<>();

    void add(long atMillis, long saleId, String currency, Parts parts, boolean paidItsOrder) {
        sums.merge(
                new Key(atMillis / QUARTER_MILLIS, saleId, currency),
                new Sum(1, parts.totalMinor(), paidItsOrder ? parts : NOTHING),
                Sum::plus);
    }

    /** Before a payment that was owed back is marked as paying its order. It stays in the quarter in which it came. */
    void keep(Sql sql, long paymentId) {
        sql.each(
                "SELECT * FROM payments WHERE id = ? AND reason IS NOT NULL AND NOT rehearsal",
                row -> sums.merge(
                        new Key(
                                row.getLong("received_at") / QUARTER_MILLIS,
                                row.getLong("sale_id"),
                                row.getString("currency")),
                        new Sum(
                                0,
                                0,
                                new Parts(
                                        row.getLong("amount_minor"),
                                        row.getLong("shipping_minor"),
                                        row.getLong("tax_minor"),
                                        row.getLong("included_tax_minor"))),
                        Sum::plus),
                paymentId);
    }

    void write(Sql sql) {
        List<Object[]> rows = new ArrayList<>();
        sums.forEach((key, sum) -> rows.add(new Object[] {
            key.quarter,
            key.saleId,
            key.currency,
            sum.payments,
            sum.receivedMinor,
            sum.paid.goodsMinor(),
            sum.paid.shippingMinor(),
            sum.paid.taxMinor(),
            sum.paid.includedTaxMinor()
        }));
        sql.deferInserts("INSERT INTO turnover", rows, ADDED);
    }
}
