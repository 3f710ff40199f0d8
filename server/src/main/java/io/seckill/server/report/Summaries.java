package io.seckill.server.report;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderSummary;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Orders as staff see them. */
final class Summaries {

    private record Account(@Nullable String phone, @Nullable String email) {
        static final Account NONE = new Account(null, null);
    }

    private record Parcel(@Nullable String recipient, boolean disputed) {
        static final Parcel NONE = new Parcel(null, false);
    }

    private Summaries() {}

    /** The listings are those of the orders' sales, by id. */
    static List<OrderSummary> of(Sql sql, Map<Long, Listing> listings, List<OrderRow> orders) {
        if (orders.isEmpty()) {
            return List.of();
        }
        Map<Long, Account> accounts = accounts(sql, orders);
        Map<OrderId, Parcel> parcels = new HashMap<>();
        sql.each(
                "SELECT o.sale_id, o.serial, " + Details.COLUMN + ", " + Shipping.DISPUTED
                        + " FROM (SELECT * FROM orders WHERE "
                        + OrderId.condition(orders.stream().map(OrderRow::id).toList()) + ") o" + Details.JOIN,
                row -> parcels.put(
                        new OrderId(row.getLong(1), row.getLong(2)),
                        new Parcel(Details.recipient(row), row.getBoolean(4))));
        return orders.stream()
                .map(order -> of(
                        requireNonNull(listings.get(order.id().saleId())),
                        order,
                        accounts.getOrDefault(order.shopperId(), Account.NONE),
                        parcels.getOrDefault(order.id(), Parcel.NONE)))
                .toList();
    }

    private static OrderSummary of(Listing listing, OrderRow order, Account account, Parcel parcel) {
        SaleRow sale = listing.row();
        return new OrderSummary(
                order.id().toString(),
                Ids.SALE.format(sale.id()),
                order.shopperId() == Ids.NONE ? "" : Ids.SHOPPER.format(order.shopperId()),
                account.phone,
                order.status(),
                order.quantity(),
                listing.soldAs(order).sku(),
                listing.soldAs(order).name(),
                sale.option(),
                order.amountMinor(sale),
                sale.currency(),
                Instant.ofEpochMilli(order.createdAt()),
                order.status() == OrderStatus.HELD && order.expiresAt() != null
                        ? Instant.ofEpochMilli(order.expiresAt())
                        : null,
                order.reason(),
                order.trackingNumber(),
                account.email,
                parcel.recipient,
                parcel.disputed);
    }

    /** By shopper, for those of these orders' shoppers who have one. */
    static Map<Long, String> phones(Sql sql, Collection<OrderRow> orders) {
        Map<Long, String> phones = new HashMap<>();
        accounts(sql, orders).forEach((id, account) -> {
            if (account.phone != null) {
                phones.put(id, account.phone);
            }
        });
        return phones;
    }

    private static Map<Long, Account> accounts(Sql sql, Collection<OrderRow> orders) {
        Map<Long, Account> accounts = new HashMap<>();
        if (!orders.isEmpty()) {
            sql.each(
                    "SELECT id, phone, email FROM shoppers WHERE id IN "
                            + Sql.in(orders.stream().map(OrderRow::shopperId).toList()),
                    row -> accounts.put(
                            row.getLong(1), new Account(row.stringOrNull("phone"), row.stringOrNull("email"))));
        }
        return accounts;
    }
}
