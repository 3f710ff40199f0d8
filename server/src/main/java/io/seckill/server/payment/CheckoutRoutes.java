package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.payment.PaymentCallback;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.QuoteRequest;
import io.seckill.model.payment.Receipt;
import io.seckill.model.webhook.SigningSecret;
import io.seckill.server.ledger.OrderId;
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
        routes.add(signed(
                        "/api/checkout/quotes",
                        "Ask whether an order can be paid; extends a hold that is about to lapse, once")
                .body(QuoteRequest.class)
                .answers(200, Quote.class)
                .async(call -> {
                    checkout.verify(call);
                    OrderId id = checkout.orderOf(call.body(QuoteRequest.class).order());
                    return inbox.submit(() -> quotes.quote(id));
                }));
        routes.add(signed("/api/checkout/payments", "Report a payment")
                .body(PaymentCallback.class)
                .answers(200, Receipt.class)
                .refuses(ErrorCode.REFERENCE_REUSED, ErrorCode.ORDER_QUEUED)
                .async(call -> {
                    PaymentSource source = checkout.verify(call);
                    PaymentCallback callback = call.body(PaymentCallback.class);
                    return payments.record(
                            OrderId.parse(callback.orderId()).orElseThrow(() -> Refusal.notFound("order")),
                            callback.payment(),
                            source);
                }));
        routes.add(Route.get(SETTINGS, "Which checkout is in use")
                .answers(200, CheckoutSettings.class)
                .direct(call -> call.json(200, checkout.settings())));
        routes.add(Route.put(SETTINGS, "Set the checkout's page")
                .access(Access.OWNER)
                .body(CheckoutEdit.class)
                .answers(200, CheckoutSettings.class)
                .blocking(call -> checkout.edit(call.body(CheckoutEdit.class))));
        routes.add(Route.get(SETTINGS + "/secret", "The secret with which the checkout signs")
                .access(Access.OWNER)
                .answers(200, SigningSecret.class)
                .refuses(ErrorCode.NOT_FOUND)
                .direct(call -> call.json(200, checkout.secret())));
        routes.add(Route.post(SETTINGS + "/secret", "Replace the checkout's secret")
                .access(Access.OWNER)
                .answers(200, SigningSecret.class)
                .blocking(call -> checkout.replaceSecret()));
    }

    private static Route signed(String path, String summary) {
        return Route.post(path, summary + " (signed per Standard Webhooks with the checkout's secret)")
                .access(Access.PUBLIC)
                .priority(Priority.ESSENTIAL)
                .refuses(ErrorCode.BAD_SIGNATURE, ErrorCode.NOT_FOUND);
    }
}
