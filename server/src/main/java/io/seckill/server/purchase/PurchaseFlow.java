package io.seckill.server.purchase;

import io.seckill.model.ErrorCode;
import io.seckill.model.captcha.Captcha;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.model.captcha.PurchasePath;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.server.captcha.CaptchaVerticle;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.PastOrder;
import io.seckill.server.ledger.Policy;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.Lane;
import io.seckill.server.order.OrderPath;
import io.seckill.server.order.OrderViews;
import io.seckill.server.order.OrderWorkerVerticle;
import io.seckill.server.order.Results;
import io.seckill.server.path.PathVerticle;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Doorkeeper;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.Attempt;
import io.seckill.server.stock.GateCodec;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.stock.Verdict;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.util.List;

/**
 * One purchase, in the order that it happens. Steps 1 to 3 and 6 are the shopper's calls, and run on the event loop that
 * read them; a refusal never leaves it. What needs a service crosses, in batches, to the verticle that owns it.
 */
public record PurchaseFlow(
        Clock clock,
        Offers offers,
        Doorkeeper door,
        CaptchaVerticle captchas,
        PathVerticle paths,
        StockVerticle stock,
        DirectPurchases direct,
        OrderWorkerVerticle worker,
        OrderViews views) {
    private static final Future<Listing> NO_ACCESS = Future.failedFuture(new Refusal(ErrorCode.ACCESS_REQUIRED));

    public void addTo(Routes routes) {
        routes.add(
                entrance(Route.get("/api/sales/{id}/captcha", "Get a new captcha, once the sale or its lobby is open"))
                        .answers(200, Captcha.class)
                        .async(this::captcha));
        routes.add(entrance(Route.post(
                        "/api/sales/{id}/path", "Answer a captcha, which has one try, and get a purchase path"))
                .body(CaptchaAnswer.class, 2048)
                .answers(200, PurchasePath.class)
                .refuses(ErrorCode.CAPTCHA_FAILED)
                .async(this::path));
        routes.add(PurchaseOptions.describe(buyRoute()).direct(this::buy));
        stock.entryHandler(this::relay);
        worker.deliveryHandler(this::store);
        routes.add(Results.route("/api/sales/{id}/orders/{orderId}", "An order").async(this::result));
    }

    /** 1. Once the sale is open, the shopper gets a captcha that is theirs alone. */
    private Future<Captcha> captcha(Call call) {
        return admit(call).compose(sale -> captchas.issue(sale, call.shopper().id()));
    }

    /** 2. They trade its answer for a hidden path. Right or wrong, the captcha is used up. */
    private Future<PurchasePath> path(Call call) {
        return admit(call)
                .compose(sale -> paths.trade(sale, call.shopper().id(), call.body(CaptchaAnswer.class)))
                .map(PurchasePath::new);
    }

    /** 3. They buy. Most of a crowd is told "sold out" from this node's memory; the gate decides for the rest. */
    private void buy(Call call) {
        Offer offer = offers.find(call.saleId());
        Caller.Shopper shopper = call.shopper();
        if (offer == null
                || !offer.admits(shopper)
                || !paths.paths().admits(call.parameter("path"), offer.listing(), shopper.id())) {
            call.refuse(ErrorCode.BAD_PATH);
            return;
        }
        SaleRow sale = offer.row();
        int quantity = call.query("quantity", 1, 1, Integer.MAX_VALUE);
        boolean mayWait = call.request().query() != null
                && call.query("waitlist", Boolean.class).orElse(false);
        if (mayWait && sale.waitlistEndsAt() == null) {
            throw Refusal.badField("waitlist", "cannot be joined: this sale has none");
        }
        if (!mayWait && !sale.isFairStart() && offer.stock().soldOutFor(shopper.id(), System.nanoTime())) {
            call.refuse(ErrorCode.SOLD_OUT);
            return;
        }
        Attempt attempt = new Attempt(
                sale, shopper.id(), quantity, mayWait, PurchaseOptions.key(call), PurchaseOptions.seenPriceMinor(call));
        decide(attempt).onComplete(verdict -> answer(call, attempt, verdict), call::fail);
    }

    /** In {@code reserve.lua}, a winner's units, their marker and an entry in the outbox are written as one. */
    private Future<Verdict> decide(Attempt attempt) {
        if (attempt.sale().pastGate()) {
            return fromLedger(attempt, ErrorCode.ENDED);
        }
        return switch (attempt.sale().policy().decider()) {
            case GATE_IN_BATCHES -> stock.reserve(attempt);
            case GATE_ONE_BY_ONE -> stock.reserveAlone(attempt);
            case LEDGER_BY_LOCK -> direct.buy(attempt, false);
            case LEDGER_BY_VERSION -> direct.buy(attempt, true);
        };
    }

    private Future<Verdict> fromLedger(Attempt attempt, ErrorCode ifNone) {
        return worker.shopperOrders()
                .stored(List.of(attempt.sale()), attempt.shopperId())
                .map(orders -> PastOrder.repeated(orders, attempt.key())
                        .<Verdict>map(order -> new Verdict.Repeat(order.id(), order.status()))
                        .orElse(new Verdict.Refused(ifNone)));
    }

    private void answer(Call call, Attempt attempt, Verdict verdict) {
        switch (verdict) {
            case Verdict.Won(OrderId id, OrderStatus status) -> call.json(202, new Purchase(id.toString(), status));

            case Verdict.Repeat(OrderId id, OrderStatus status) -> {
                // The gate is told only of a lobby's winners.
                boolean inLine = status == OrderStatus.ENTERED
                        && attempt.sale().isFairStart()
                        && !attempt.sale().awaitsLine();
                call.json(200, new Purchase(id.toString(), inLine ? OrderStatus.WAITLISTED : status));
            }
            case Verdict.Ended _ ->
                fromLedger(attempt, ErrorCode.UNAVAILABLE)
                        .onComplete(stored -> answer(call, attempt, stored), call::fail);
            case Verdict.Refused(ErrorCode code) -> call.refuse(code);
        }
    }

    /** 4. On the stock verticle: the entry with one call's winners goes to RabbitMQ. The outbox keeps it meanwhile. */
    private void relay(SaleRow sale, String entry) {
        worker.results().expect(GateCodec.startOf(entry));
        worker.relay(sale.policy().decider() == Policy.Decider.GATE_ONE_BY_ONE ? Lane.SINGLE : Lane.BATCHED, entry);
    }

    /** 5. On a worker of any node: what has arrived becomes held orders in one transaction, and then leaves the outbox. */
    private void store(List<Entry> entries) {
        worker.results().stored(entries, worker.settler().store(entries));
    }

    /** 6. The shopper, who has been waiting on their order's id, learns that it is held and where to pay. */
    private Future<Order> result(Call call) {
        Offer offer = offers.forBuyer(call);
        OrderId id = OrderPath.of(call);

        return worker.results()
                .await(offer.row(), id, call.shopper().id(), Results.waitSeconds(call))
                .map(standing -> views.show(offer.listing(), id, standing));
    }

    /** Access is checked here, so a path is its proof. A paused or ended sale still lets in a shopper who has an order, which the buy call then gives back. */
    private Future<Listing> admit(Call call) {
        Listing sale = offers.forBuyer(call).listing();
        ErrorCode shut = sale.row().whyShut(clock.millis());
        if (shut == null) {
            return door.admits(sale, call).compose(admitted -> admitted ? Future.succeededFuture(sale) : NO_ACCESS);
        }
        if (clock.millis() < sale.row().opensAt()) {
            throw new Refusal(shut);
        }
        return worker.shopperOrders()
                .hasLive(sale.row(), call.shopper().id())
                .compose(has -> has ? Future.succeededFuture(sale) : Future.failedFuture(new Refusal(shut)));
    }

    private static Route entrance(Route route) {
        return Doorkeeper.asking(route)
                .refuses(ErrorCode.ACCESS_REQUIRED, ErrorCode.NOT_OPEN, ErrorCode.PAUSED, ErrorCode.ENDED);
    }

    private static Route buyRoute() {
        return Route.post(
                        "/api/sales/{id}/buy/{path}",
                        "Buy. A 503 or no answer means unknown: repeat the call, which gives a live order back with 200")
                .access(Access.BUYER)
                .priority(Priority.BUY)
                .aheadOfRouter()
                .limit(RateLimit.perShopper(20, 250))
                .query("quantity", int.class, "1 by default")
                .query(
                        "waitlist",
                        boolean.class,
                        "Join the waitlist if there are not enough units, in a sale that has one. A fair start's is joined without it")
                .answers(202, Purchase.class)
                .answers(200, Purchase.class)
                .refuses(ErrorCode.BAD_PATH, ErrorCode.SOLD_OUT, ErrorCode.NOT_ENOUGH_STOCK, ErrorCode.LIMIT_REACHED)
                .refuses(ErrorCode.NOT_OPEN, ErrorCode.PAUSED, ErrorCode.ENDED);
    }
}
