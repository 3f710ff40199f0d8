package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.Page;
import io.seckill.model.order.Order;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Platform;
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

/** A shopper's own orders. */
public final class OrderRoutes {
    private static final int MAX_WAIT_SECONDS = 30;
    private static final int CANCEL_WAIT_SECONDS = 10;

    private final Platform platform;
    private final Offers offers;
    private final Results results;
    private final Holds holds;
    private final OrderViews views;

    public OrderRoutes(Platform platform, Offers offers, Results results, Holds holds, OrderViews views) {
        this.platform = platform;
        this.offers = offers;
        this.results = results;
        this.holds = holds;
        this.views = views;
    }

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/sales/{id}/orders/{orderId}", "An order")
                .access(Access.BUYER)
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(20, 250))
                .query(
                        "wait",
                        int.class,
                        "Seconds to hold the answer while the order is queued; more than " + MAX_WAIT_SECONDS
                                + " counts as " + MAX_WAIT_SECONDS)
                .answers(200, Order.class)
                .refuses(ErrorCode.NOT_FOUND)
                .async(call -> {
                    Offer offer = offers.forBuyer(call);
                    OrderId id = orderId(call);
                    int wait = Math.min(MAX_WAIT_SECONDS, call.query("wait", 0, 0, Integer.MAX_VALUE));
                    return results.await(offer.row(), id, call.shopper().id(), wait)
                            .map(standing -> views.show(offer.listing(), id, standing));
                }));
        routes.add(Route.post(
                        "/api/sales/{id}/orders/{orderId}/cancel",
                        "Cancel an unpaid order, or leave a draw or a waitlist; a queued one is waited for first")
                .access(Access.BUYER)
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(2, 30))
                .answers(200, Order.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ORDER_QUEUED)
                .async(this::cancel));
        routes.add(Route.get("/api/orders", "The shopper's stored orders, newest first")
                .limit(RateLimit.perShopper(2, 30))
                .answersPage(Order.class)
                .blocking(this::list));
    }

    private static OrderId orderId(Call call) {
        return OrderId.parse(call.parameter("orderId"))
                .filter(id -> id.saleId() == call.saleId())
                .orElseThrow(() -> Refusal.notFound("order"));
    }

    private Future<Order> cancel(Call call) {
        Offer offer = offers.forBuyer(call);
        OrderId id = orderId(call);
        return results.await(offer.row(), id, call.shopper().id(), CANCEL_WAIT_SECONDS)
                .compose(standing -> {
                    if (standing instanceof Standing.Queued) {
                        throw new Refusal(ErrorCode.ORDER_QUEUED);
                    }
                    return standing instanceof Standing.Stored
                            ? platform.workers().submit(() -> views.show(offer.listing(), holds.cancel(id, true)))
                            : Future.succeededFuture(views.show(offer.listing(), id, standing));
                });
    }

    private Page<Order> list(Call call) {
        String cursor = call.query("cursor");
        OrderId last = cursor == null
                ? null
                : OrderId.parse(cursor)
                        .orElseThrow(() -> Refusal.badField("cursor", "must be the `next` of an earlier page"));
        int size = call.pageSize();
        List<Standing.Stored> orders = platform.database().call(sql -> {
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

    /** From the ledger in the moment before this node has heard of a new sale. */
    private Listing listing(long saleId) {
        Offer offer = offers.find(saleId);
        return offer != null ? offer.listing() : platform.database().call(sql -> Listing.load(sql, saleId));
    }
}
