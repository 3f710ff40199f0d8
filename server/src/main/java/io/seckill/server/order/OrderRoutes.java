package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.order.GateLoss;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.GateLosses;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.util.List;

/** A shopper lists and cancels their orders, and staff see which were lost. */
public record OrderRoutes(
        Database database, Inbox inbox, Offers offers, Results results, Holds holds, OrderViews views) {
    private static final int CANCEL_WAIT_SECONDS = 10;

    public void addTo(Routes routes) {

        routes.add(Route.post(
                        "/api/sales/{id}/orders/{orderId}/cancel",
                        "Cancel an unpaid order, or leave a draw or a waitlist; a queued one is waited for first")
                .access(Access.BUYER)
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(2, 30))
                .query("status", OrderStatus.class, "Cancel it only if it still has this status, which the shopper saw")
                .answers(200, Order.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ORDER_QUEUED)
                .async(this::cancel));
        routes.add(Route.get("/api/orders", "The shopper's stored orders, newest first")
                .limit(RateLimit.perShopper(2, 30))
                .answersPage(Order.class)
                .blocking(this::list));
        routes.add(Route.get(
                        "/api/admin/sales/{id}/losses", "When purchases were lost with the sale's gate, newest first")
                .answersPage(GateLoss.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> database.call(sql -> new Page<>(
                        GateLosses.of(
                                sql, Listing.load(sql, call.id(Ids.SALE)).row().id()),
                        null))));
    }

    private Future<Order> cancel(Call call) {
        Offer offer = offers.forBuyer(call);
        OrderId id = OrderPath.of(call);
        OrderStatus seen = call.query("status", OrderStatus.class).orElse(null);
        return results.await(offer.row(), id, call.shopper().id(), CANCEL_WAIT_SECONDS)
                .compose(standing -> switch (standing) {
                    case Standing.Queued _ -> throw new Refusal(ErrorCode.ORDER_QUEUED);
                    case Standing.Stored _ ->
                        inbox.submit(() -> views.show(offer.listing(), holds.cancel(id, true, seen)));
                    case Standing.Lost _, Standing.Absent _ ->
                        seen == null || seen == OrderStatus.REJECTED
                                ? Future.succeededFuture(views.show(offer.listing(), id, standing))
                                : Future.failedFuture(
                                        new Refusal(ErrorCode.WRONG_STATE, "The order has been rejected"));
                });
    }

    private Page<Order> list(Call call) {
        String cursor = call.query("cursor");
        OrderId last = cursor == null
                ? null
                : OrderId.parse(cursor)
                        .orElseThrow(() -> Refusal.badField("cursor", "must be the `next` of an earlier page"));
        int size = call.pageSize();
        List<Standing.Stored> orders = database.call(sql -> {
            long before = last == null
                    ? Long.MAX_VALUE
                    : OrderRow.find(sql, last).map(OrderRow::createdAt).orElse(0L);
            return sql
                    .list(
                            "SELECT * FROM orders WHERE shopper_id = ? AND (created_at, sale_id, serial) < (?, ?, ?) ORDER BY created_at DESC, sale_id DESC, serial DESC LIMIT ?",
                            OrderRow::read,
                            call.shopper().id(),
                            before,
                            last == null ? 0 : last.saleId(),
                            last == null ? 0 : last.serial(),
                            size + 1)
                    .stream()
                    .map(order -> Standing.stored(sql, order))
                    .toList();
        });
        return Page.of(
                orders.stream()
                        .map(stored -> views.show(listing(stored.order().id().saleId()), stored))
                        .toList(),
                size,
                Order::orderId);
    }

    /** From the ledger for a sale that ended long ago, or is so new that this node has yet to hear of it. */
    private Listing listing(long saleId) {
        Offer offer = offers.find(saleId);
        return offer != null ? offer.listing() : database.call(sql -> Listing.load(sql, saleId));
    }
}
