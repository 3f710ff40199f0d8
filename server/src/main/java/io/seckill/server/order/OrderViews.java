package io.seckill.server.order;

import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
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

    private volatile CheckoutLinks links = (sale, order) -> null;

    public void linkWith(CheckoutLinks checkout) {
        links = checkout;
    }

    public Order show(Listing sale, OrderRow order) {
        return show(sale, new Standing.Stored(order, null));
    }

    Order show(Listing sale, Standing.Stored stored) {
        OrderRow order = stored.order();
        boolean held = order.status() == OrderStatus.HELD;
        return new Order(
                order.id().toString(),
                Ids.SALE.format(sale.row().id()),
                order.status(),
                order.quantity(),
                sale.name(),
                sale.row().option(),
                order.quantity() * sale.row().priceMinor(),
                sale.row().currency(),
                order.createdAt() == 0 ? null : Instant.ofEpochMilli(order.createdAt()),
                held && order.expiresAt() != null ? Instant.ofEpochMilli(order.expiresAt()) : null,
                order.reason(),
                held ? links.link(sale, order) : null,
                order.trackingNumber(),
                sale.row().isDraw() ? order.place() : null,
                stored.position());
    }

    Order show(Listing sale, OrderId id, Standing standing) {
        if (standing instanceof Standing.Stored stored) {
            return show(sale, stored);
        }
        return show(
                sale,
                standing instanceof Standing.Queued queued
                        ? new OrderRow(
                                id, 0, queued.quantity(), queued.status(), true, 0, null, false, null, null, null)
                        : new OrderRow(
                                id,
                                0,
                                0,
                                OrderStatus.REJECTED,
                                false,
                                0,
                                null,
                                false,
                                RejectReason.GATE_LOST,
                                null,
                                null));
    }
}
