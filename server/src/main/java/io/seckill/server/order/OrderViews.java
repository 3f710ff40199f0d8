package io.seckill.server.order;

import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Allocation;
import io.seckill.server.books.FairStart;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.sale.Listing;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Orders as shoppers see them. */
public final class OrderViews {

    @FunctionalInterface
    public interface CheckoutLinks {
        /** Where a held order is paid, if anywhere. Called on an event loop. */
        @Nullable
        String link(Listing sale, OrderRow order);
    }

    private final CheckoutLinks links;

    public OrderViews(CheckoutLinks links) {
        this.links = links;
    }

    Order show(Listing sale, OrderRow order) {
        return show(sale, new Standing.Stored(order, null));
    }

    Order show(Listing sale, Standing.Stored stored) {
        OrderRow order = stored.order();
        boolean held = order.status() == OrderStatus.HELD;
        Instant expiresAt = held && order.expiresAt() != null ? Instant.ofEpochMilli(order.expiresAt()) : null;
        Integer latePlace =
                sale.row().isFairStart() && order.place() != null ? FairStart.latePlace(order.place()) : null;
        return new Order(
                order.id().toString(),
                Ids.SALE.format(sale.row().id()),
                order.status(),
                order.quantity(),
                sale.soldAs(order).name(),
                sale.row().option(),
                order.amountMinor(sale.row()),
                sale.row().currency(),
                order.createdAt() == 0 ? null : Instant.ofEpochMilli(order.createdAt()),
                expiresAt,
                order.reason(),
                held ? links.link(sale, order) : null,
                order.trackingNumber(),
                sale.row().allocation() != Allocation.FIRST_COME && latePlace == null ? order.place() : null,
                // Not all who are ahead may be listed yet.
                sale.row().awaitsLine() ? null : stored.position(),
                order.status() == OrderStatus.EXPIRED && order.expiresAt() == null,
                order.unclaimed() ? expiresAt : null,
                order.status() == OrderStatus.EXPIRED && order.turn() == OrderRow.Turn.MISSED,
                latePlace,
                sale.row().seedHash());
    }

    public Order show(Listing sale, OrderId id, Standing standing) {
        return switch (standing) {
            case Standing.Stored stored -> show(sale, stored);
            case Standing.Queued(int quantity, OrderStatus status, Long ownPriceMinor) ->
                show(sale, OrderRow.unstored(id, 0, quantity, status, 0, ownPriceMinor));
            case Standing.Lost _, Standing.Absent _ -> show(sale, OrderRow.lost(id, 0));
        };
    }
}
