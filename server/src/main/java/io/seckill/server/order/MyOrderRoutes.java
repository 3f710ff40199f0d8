package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.Order;
import io.seckill.model.sale.Allowance;
import io.seckill.model.sale.CampaignKind;
import io.seckill.server.books.Eligibility;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.PastOrder;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.util.List;

/** What a page asks when it is in doubt about its shopper. Neither call buys anything. */
public record MyOrderRoutes(Clock clock, Offers offers, ShopperOrders orders, Results results, OrderViews views) {
    private static final Refusal NO_ORDER = Refusal.notFound("order");

    public void addTo(Routes routes) {
        routes.add(
                Results.route("/api/sales/{id}/my-order", "The shopper's live order in the sale, or else their latest")
                        .query("sizes", boolean.class, "For a size: look in all the sizes of its campaign")
                        .async(this::order));
        routes.add(Route.get("/api/sales/{id}/my-allowance", "How many units the shopper may still order, stock aside")
                .access(Access.BUYER)
                .limit(RateLimit.perShopper(2, 30))
                .answers(200, Allowance.class)
                .refuses(ErrorCode.NOT_FOUND)
                .async(this::allowance));
    }

    private Future<Order> order(Call call) {
        Offer offer = offers.forBuyer(call);
        long shopperId = call.shopper().id();
        int waitSeconds = Results.waitSeconds(call);
        boolean allSizes = call.query("sizes", Boolean.class).orElse(false)
                && offer.listing().campaignKind() == CampaignKind.SIZES;
        List<Offer> asked = allSizes ? offers.sharingGate(offer) : List.of(offer);
        if (asked.stream().allMatch(each -> surelyHasNone(each, shopperId))) {
            return Future.failedFuture(NO_ORDER);
        }
        return orders.latest(asked.stream().map(Offer::row).toList(), shopperId).compose(latest -> {
            OrderId id = latest.orElseThrow(() -> NO_ORDER);
            Listing sale = offers.get(id.saleId()).listing();
            return results.await(sale.row(), id, shopperId, waitSeconds)
                    .map(standing -> views.show(sale, id, standing));
        });
    }

    /** From this node's memory. A waitlist can be joined while a sale is sold out, so its lease proves nothing here. */
    private boolean surelyHasNone(Offer offer, long shopperId) {
        return (clock.millis() < offer.row().startsAt() && !offer.row().isFairStart())
                || (offer.row().waitlistEndsAt() == null && offer.stock().soldOutFor(shopperId, System.nanoTime()));
    }

    private Future<Allowance> allowance(Call call) {
        Offer offer = offers.forBuyer(call);
        long shopperId = call.shopper().id();
        List<SaleRow> campaign =
                offers.sharingGate(offer).stream().map(Offer::row).toList();
        return orders.stored(campaign, shopperId).map(stored -> allowance(offer.row(), campaign, stored));
    }

    private Allowance allowance(SaleRow sale, List<SaleRow> campaign, List<PastOrder> stored) {
        List<PastOrder> own = stored.stream()
                .filter(order -> order.id().saleId() == sale.id())
                .toList();
        if (own.stream().anyMatch(PastOrder::live)) {
            return new Allowance(0, Allowance.Obstacle.HAS_ORDER);
        }
        List<SaleRow> slot = campaign.stream()
                .filter(other -> other.startsAt() == sale.startsAt())
                .toList();
        return Eligibility.allowance(
                sale,
                offers.campaign(sale.gateId()).map(GateRow::limits).orElse(Eligibility.Limits.NONE),
                new Eligibility.Standing(PastOrder.lapses(own), liveUnits(stored, slot), liveUnits(stored, campaign)),
                clock.millis());
    }

    private static int liveUnits(List<PastOrder> orders, List<SaleRow> sales) {
        return orders.stream()
                .filter(order -> order.live()
                        && sales.stream()
                                .anyMatch(sale -> sale.id() == order.id().saleId()))
                .mapToInt(PastOrder::quantity)
                .sum();
    }
}
