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
import io.seckill.server.platform.Row;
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

    record Account(@Nullable String phone, @Nullable String email) {
        static final Account NONE = new Account(null, null);

        static Account read(Row row) {
            return new Account(row.stringOrNull("phone"), row.stringOrNull("email"));
        }
    }

    private record Dispatch(@Nullable String recipient, boolean disputed) {
        static final Dispatch NONE = new Dispatch(null, false);
    }

    private Summaries() {}

    /** The listings are those of the orders' sales, by id. */
    static List<OrderSummary> of(Sql sql, Map<Long, Listing> listings, List<OrderRow> orders) {
        if (orders.isEmpty()) {
            return List.of();
        }
        Map<Long, Account> accounts = accounts(sql, orders);
        Map<OrderId, Dispatch> dispatches = new HashMap<>();
        sql.each(
                "SELECT o.sale_id, o.serial, " + Details.COLUMN + ", " + Shipping.DISPUTED
                        + " FROM (SELECT * FROM orders WHERE "
                        + OrderId.condition(orders.stream().map(OrderRow::id).toList()) + ") o" + Details.JOIN,
                row -> dispatches.put(
                        new OrderId(row.getLong(1), row.getLong(2)),
                        new Dispatch(Details.recipient(row), row.getBoolean(4))));
        return orders.stream()
                .map(order -> of(
                        requireNonNull(listings.get(order.id().saleId())),
                        order,
                        accounts.getOrDefault(order.shopperId(), Account.NONE),
                        dispatches.getOrDefault(order.id(), Dispatch.NONE)))
                .toList();
    }

    private static OrderSummary of(Listing listing, OrderRow order, Account account, Dispatch dispatch) {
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
                dispatch.recipient,
                dispatch.disputed);
    }

    /** By shopper, for those who have one. */
    static Map<Long, Account> accounts(Sql sql, Collection<OrderRow> orders) {
        Map<Long, Account> accounts = new HashMap<>();
        if (!orders.isEmpty()) {
            sql.each(
                    "SELECT id, phone, email FROM shoppers WHERE id IN "
                            + Sql.in(orders.stream().map(OrderRow::shopperId).toList()),
                    row -> accounts.put(row.getLong(1), Account.read(row)));
        }
        return accounts;
    }
}
