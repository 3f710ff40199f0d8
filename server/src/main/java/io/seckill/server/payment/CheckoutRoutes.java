package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.payment.PaymentCallback;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.QuoteRequest;
import io.seckill.model.payment.Receipt;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.partner.SecretRoutes;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

/** The two calls that a checkout makes, and its settings. */
public record CheckoutRoutes(Inbox inbox, Checkout checkout, Quotes quotes, PaymentVerticle payments) {
    private static final String SETTINGS = "/api/admin/checkout";

    public void addTo(Routes routes) {
        Clock clock = quotes.clock();
        routes.add(signed(
                        "/api/checkout/quotes",
                        "Ask whether an order can be paid; fixes its address, and extends a hold that is about to lapse, once")
                .body(QuoteRequest.class)
                .answers(200, Quote.class)
                .async(call -> {
                    checkout.verify(call, clock.millis());
                    QuoteRequest request = call.body(QuoteRequest.class);
                    OrderId id = checkout.orderOf(request.order());
                    return inbox.submit(
                            () -> quotes.quote(id, new DeliveryDetails(request.address(), request.invoice())));
                }));
        routes.add(signed("/api/checkout/payments", "Report a payment")
                .body(PaymentCallback.class)
                .answers(200, Receipt.class)
                .refuses(ErrorCode.REFERENCE_REUSED, ErrorCode.ORDER_QUEUED)
                .async(call -> {
                    PaymentSource source = checkout.verify(call, clock.millis());
                    PaymentCallback callback = call.body(PaymentCallback.class);
                    return payments.record(
                            OrderId.parse(callback.orderId()).orElseThrow(() -> Refusal.notFound("order")),
                            callback.payment(),
                            source);
                }));
        routes.add(Route.get(SETTINGS, "Which checkout is in use")
                .answers(200, CheckoutSettings.class)
                .showing(_ -> checkout.settings()));
        routes.add(Route.put(SETTINGS, "Set the checkout's page")
                .access(Access.OWNER)
                .body(CheckoutEdit.class)
                .answers(200, CheckoutSettings.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(call -> checkout.edit(present -> call.bodyOver(present, CheckoutEdit.class))));
        new SecretRoutes(clock, _ -> checkout.keys(), (_, change) -> checkout.changeKeys(change))
                .addTo(routes, SETTINGS, "the checkout's");
    }

    private static Route signed(String path, String summary) {
        return Route.post(path, summary + " (signed per Standard Webhooks with the checkout's secret)")
                .access(Access.PUBLIC)
                .priority(Priority.ESSENTIAL)
                .refuses(ErrorCode.BAD_SIGNATURE, ErrorCode.NOT_FOUND);
    }
}
