package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.order.EntryChange;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.Attempt;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.stock.Verdict;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;

/** What only the shoppers of a fair start do: change their entry in the lobby, and claim their turn. */
public record FairStartRoutes(
        Clock clock, Offers offers, StockVerticle stock, OrderWorkerVerticle worker, OrderViews views) {
    private static final int STORING_SECONDS = 10;
    private static final Refusal NO_ENTRY =
            new Refusal(ErrorCode.WRONG_STATE, "Only an entry in a lobby can be changed, and only before the start");
    private static final Refusal TOO_LATE = new Refusal(ErrorCode.WRONG_STATE, "The turn was not claimed in time");

    public void addTo(Routes routes) {
        routes.add(Route.post(
                        "/api/sales/{id}/orders/{orderId}/claim",
                        "Claim a turn in a fair start by its claimBy. That starts its payment window, once")
                .access(Access.BUYER)
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(2, 30))
                .answers(200, Order.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ORDER_QUEUED)
                .async(this::claim));
        routes.add(Route.put(
                        "/api/sales/{id}/orders/{orderId}/entry",
                        "Replace an entry in a lobby with one of another size or quantity, which has a new id. A refusal leaves the old one")
                .access(Access.BUYER)
                .priority(Priority.BUY)
                .limit(RateLimit.perShopper(1, 30))
                .body(EntryChange.class)
                .answers(200, Order.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ORDER_QUEUED, ErrorCode.NOT_OPEN)
                .refuses(ErrorCode.PAUSED, ErrorCode.LIMIT_REACHED, ErrorCode.NOT_ENOUGH_STOCK)
                .async(this::changeEntry));
    }

    private Future<Order> claim(Call call) {
        Offer offer = offers.forBuyer(call);
        return stored(offer, OrderPath.of(call), call)
                .compose(order -> order.unclaimed() ? worker.claim(order.id()) : Future.succeededFuture(order))
                .map(order -> {
                    if (order.unclaimed()
                            || (order.status() == OrderStatus.EXPIRED && order.turn() == OrderRow.Turn.MISSED)) {
                        throw TOO_LATE;
                    }
                    if (order.status() != OrderStatus.HELD && order.status() != OrderStatus.PAID) {
                        throw new Refusal(
                                ErrorCode.WRONG_STATE,
                                "The order is " + Json.name(order.status()) + ", and has no turn to claim");
                    }
                    return views.show(offer.listing(), order);
                });
    }

    /** The old entry is waited for, so that the ledger never meets its replacement first. */
    private Future<Order> changeEntry(Call call) {
        Offer offer = offers.forBuyer(call);
        EntryChange change = call.body(EntryChange.class);
        Offer wanted = sizeOf(offer, change.saleId());
        Attempt attempt = new Attempt(wanted.row(), call.shopper().id(), change.quantity(), false);
        return stored(offer, OrderPath.of(call), call)
                .compose(old -> offer.row().isBeforeSealing(clock.millis())
                        ? stock.exchange(old.id(), attempt)
                        : Future.failedFuture(NO_ENTRY))
                .compose(verdict -> switch (verdict) {
                    case Verdict.Won won -> stored(wanted, won.id(), call);
                    case Verdict.Repeat repeat -> stored(wanted, repeat.id(), call);
                    case Verdict.Ended _ -> throw NO_ENTRY;
                    case Verdict.Refused(ErrorCode code) ->
                        throw code == ErrorCode.WRONG_STATE ? NO_ENTRY : new Refusal(code);
                })
                .map(entry -> {
                    if (entry.status() == OrderStatus.REJECTED) {
                        throw new Refusal(ErrorCode.UNAVAILABLE, "The change was not stored; repeat the request");
                    }
                    return views.show(wanted.listing(), entry);
                });
    }

    private Offer sizeOf(Offer offer, String saleId) {
        Offer size = offers.find(Ids.SALE.parse(saleId));
        if (size == null || size.listing().scope() != offer.listing().scope()) {
            throw Refusal.badField("saleId", "must be the entry's own sale, or another size of its campaign");
        }
        return size;
    }

    private Future<OrderRow> stored(Offer offer, OrderId id, Call call) {
        return worker.results()
                .await(offer.row(), id, call.shopper().id(), STORING_SECONDS)
                .map(standing -> switch (standing) {
                    case Standing.Stored stored -> stored.order();
                    case Standing.Queued _ -> throw new Refusal(ErrorCode.ORDER_QUEUED);
                    case Standing.Lost _, Standing.Absent _ -> OrderRow.lost(id, 0);
                });
    }
}
