package io.seckill.server.payment;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.payment.OrderPayment;
import io.seckill.model.payment.PaymentStart;
import io.seckill.model.payment.WayToPay;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.OrderPath;
import io.seckill.server.payment.OrderPayments.Asker;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.function.Function;

/** A shopper sees what an order costs, pays it, and comes back. */
record ShopperRoutes(
        Inbox inbox, Offers offers, OrderPayments orders, Attempts attempts, Patience patience, Runnable wakeQueue) {

    private static final String ORDER = "/api/sales/{id}/orders/{orderId}";
    private static final Duration CHECK_WAIT = Duration.ofSeconds(3);

    void addTo(Routes routes) {
        routes.add(own(Route.get(
                        ORDER + "/payment",
                        "What a stored order costs, how it can be paid, and where its money stands"))
                .answers(200, OrderPayment.class)
                .async(call -> work(call, orders::show)));
        routes.add(own(Route.post(
                        ORDER + "/payments",
                        "Start to pay a held order; a repeat gives the same way, or keeps its place"))
                .body(PaymentStart.class)
                .answers(200, WayToPay.class)
                .refuses(
                        ErrorCode.WRONG_STATE,
                        ErrorCode.PRICE_CHANGED,
                        ErrorCode.ADDRESS_REQUIRED,
                        ErrorCode.NO_DELIVERY,
                        ErrorCode.LIMIT_REACHED,
                        ErrorCode.HOUSEHOLD_LIMIT,
                        ErrorCode.PROVIDER_REFUSED,
                        ErrorCode.PAYMENT_QUEUED)
                .async(call -> work(call, asker -> start(call, asker))));
        routes.add(own(Route.post(
                        ORDER + "/payment/check", "Have the provider asked whether the order is paid; waits up to 3 s"))
                .answers(200, OrderPayment.class)
                .async(call -> work(call, this::check)));
    }

    private static Route own(Route route) {
        return route.access(Access.BUYER)
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(2, 30))
                .refuses(ErrorCode.NOT_FOUND);
    }

    private <T> Future<T> work(Call call, Function<Asker, T> work) {
        Asker asker = new Asker(
                offers.forBuyer(call).listing(),
                OrderPath.of(call),
                call.shopper().id(),
                Device.of(call.request().getHeader(HttpHeaders.USER_AGENT)));
        return inbox.submit(() -> work.apply(asker));
    }

    private WayToPay start(Call call, Asker asker) {
        PaymentStart start = call.body(PaymentStart.class);
        SaleRow sale = asker.sale().row();
        if (!sale.policy().charges()) {
            throw new Refusal(ErrorCode.WRONG_STATE, "Nobody is charged for a rehearsal");
        }
        return switch (orders.methods().choose(start.provider(), sale.currency(), asker.device())) {
            case Payee.BuiltIn(Provider provider) ->
                attempts.start(new Attempts.Wish(
                        asker,
                        start,
                        provider,
                        provider.method(sale.currency(), asker.device()).orElseThrow(),
                        call.address()));
            case Payee.OwnPage _ -> {
                String preferred = requireNonNullElse(call.request().getHeader(HttpHeaders.ACCEPT_LANGUAGE), "");
                yield orders.atCheckout(asker, requireNonNullElse(start.language(), preferred));
            }
        };
    }

    private OrderPayment check(Asker asker) {
        orders.askProvider(asker);
        wakeQueue.run();
        patience.until(() -> orders.isAsking(asker), asking -> !asking, CHECK_WAIT);
        return orders.show(asker);
    }
}
