package io.seckill.server.report;

import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderSummary;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Orders as staff see them. */
final class Summaries {
    private Summaries() {}

    static OrderSummary of(Listing listing, OrderRow order, @Nullable String phone) {
        SaleRow sale = listing.row();
        return new OrderSummary(
                order.id().toString(),
                Ids.SALE.format(sale.id()),
                order.shopperId() == Ids.NONE ? "" : Ids.SHOPPER.format(order.shopperId()),
                phone,
                order.status(),
                order.quantity(),
                listing.soldAs(order).sku(),
                listing.soldAs(order).name(),
                sale.option(),
                order.quantity() * sale.priceMinor(),
                sale.currency(),
                Instant.ofEpochMilli(order.createdAt()),
                order.status() == OrderStatus.HELD && order.expiresAt() != null
                        ? Instant.ofEpochMilli(order.expiresAt())
                        : null,
                order.reason(),
                order.trackingNumber());
    }

    /** By shopper, for those of these orders' shoppers who have one. */
    static Map<Long, String> phones(Sql sql, Collection<OrderRow> orders) {
        Map<Long, String> phones = new HashMap<>();
        if (!orders.isEmpty()) {
            sql.each(
                    "SELECT id, phone FROM shoppers WHERE phone IS NOT NULL AND id IN "
                            + Sql.in(orders.stream().map(OrderRow::shopperId).toList()),
                    row -> phones.put(row.getLong(1), row.getString(2)));
        }
        return phones;
    }
}
