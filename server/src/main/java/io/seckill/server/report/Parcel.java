package io.seckill.server.report;

import io.seckill.model.account.Language;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order with where it goes, and the language that its shopper reads. */
record Parcel(
        OrderRow order, DeliveryDetails details, @Nullable Language language) {

    private static final String SELECT = "SELECT o.*, " + Details.COLUMN
            + ", (SELECT language FROM shoppers WHERE id = o.shopper_id) AS language FROM orders o" + Details.JOIN
            + "WHERE ";

    /** The sale's packing list. */
    static Slices.Reader<Parcel> due(long saleId) {
        return (sql, last) -> where(
                sql.patient(),
                "o.sale_id = " + saleId + " AND o.serial > "
                        + (last == null ? -1 : last.order.id().serial()) + " AND " + Shipping.DUE
                        + " ORDER BY o.serial LIMIT " + Slices.ROWS);
    }

    /** The condition is on {@code orders o}. */
    static List<Parcel> where(Sql sql, String condition) {
        return sql.list(
                SELECT + condition,
                row -> new Parcel(
                        OrderRow.read(row), Details.read(row), row.constantOrNull("language", Language.class)));
    }
}
