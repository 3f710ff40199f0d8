package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.Purchase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.path.Paths;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.Reserver;
import io.seckill.server.stock.Verdict;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;

/** The buy call. A refusal by the path or by the sold-out view never leaves the event loop that read it. */
public final class BuyRoute {
    private final Offers offers;
    private final Paths paths;
    private final Reserver reserver;
    private final DirectPurchases direct;
    private final Results results;

    public BuyRoute(Offers offers, Paths paths, Reserver reserver, DirectPurchases direct, Results results) {
        this.results = results;
        this.offers = offers;
        this.paths = paths;
        this.reserver = reserver;
        this.direct = direct;
    }

    public Route route() {
        return Route.post(
                        "/api/sales/{id}/buy/{path}",
                        "Buy. A 503 or no answer means unknown: repeat the call, which gives a live order back with 200")
                .access(Access.BUYER)
                .priority(Priority.BUY)
                .limit(RateLimit.perShopper(20, 250))
                .query("quantity", int.class, "1 by default")
                .query(
                        "waitlist",
                        boolean.class,
                        "Join the waitlist if there are not enough units, in a sale that has one")
                .answers(202, Purchase.class)
                .answers(200, Purchase.class)
                .refuses(
                        ErrorCode.BAD_PATH,
                        ErrorCode.SOLD_OUT,
                        ErrorCode.NOT_ENOUGH_STOCK,
                        ErrorCode.LIMIT_REACHED,
                        ErrorCode.NOT_OPEN,
                        ErrorCode.PAUSED,
                        ErrorCode.ENDED)
                .direct(this::buy);
    }

    private void buy(Call call) {
        Offer offer = offers.find(call.saleId());
        Caller.Shopper shopper = call.shopper();
        if (offer == null
                || !offer.admits(shopper)
                || !paths.admits(call.parameter("path"), offer.listing(), shopper.id())) {
            call.refuse(ErrorCode.BAD_PATH);
            return;
        }
        int quantity = call.query("quantity", 1, 1, Integer.MAX_VALUE);
        SaleRow sale = offer.row();
        boolean mayWait = call.request().query() != null
                && call.query("waitlist", Boolean.class).orElse(false);
        if (mayWait && sale.waitlistEndsAt() == null) {
            throw Refusal.badField("waitlist", "cannot be joined: this sale has none");
        }
        if (!mayWait && offer.stock().soldOutFor(shopper.id(), System.nanoTime())) {
            call.refuse(ErrorCode.SOLD_OUT);
            return;
        }
        (sale.pipeline().usesGate()
                        ? reserver.reserve(sale, shopper.id(), quantity, mayWait)
                        : direct.buy(sale, shopper.id(), quantity))
                .onComplete(verdict -> answer(call, sale, verdict), call::fail);
    }

    private void answer(Call call, SaleRow sale, Verdict verdict) {
        if (verdict instanceof Verdict.Won won) {
            call.json(202, new Purchase(won.id().toString(), won.status()));
        } else if (verdict instanceof Verdict.Repeat repeat && sale.pastGate() && sale.waitlistEndsAt() != null) {
            // The gate is not told the results of a draw or of a waitlist that has outlived it.
            results.await(sale, repeat.id(), call.shopper().id(), 0)
                    .onComplete(
                            standing -> {
                                if (standing instanceof Standing.Stored stored
                                        && stored.order().live()) {
                                    call.json(
                                            200,
                                            new Purchase(
                                                    repeat.id().toString(),
                                                    stored.order().status()));
                                } else {
                                    call.refuse(ErrorCode.ENDED);
                                }
                            },
                            call::fail);
        } else if (verdict instanceof Verdict.Repeat repeat) {
            call.json(200, new Purchase(repeat.id().toString(), repeat.status()));
        } else if (verdict instanceof Verdict.Refused refused) {
            call.refuse(refused.code());
        }
    }
}
