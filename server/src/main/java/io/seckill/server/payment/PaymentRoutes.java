package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.Receipt;
import io.seckill.model.payment.Refund;
import io.seckill.server.order.OrderPath;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

/** What staff do with money. */
public record PaymentRoutes(PaymentVerticle payments, Refunds refunds) {

    public void addTo(Routes routes) {
        routes.add(Route.post("/api/admin/orders/{orderId}/payments", "Record a payment by hand")
                .body(NewPayment.class)
                .resumable()
                .answers(200, Receipt.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.REFERENCE_REUSED, ErrorCode.ORDER_QUEUED)
                .async(call -> payments.record(OrderPath.of(call), call.body(NewPayment.class), PaymentSource.STAFF)));
        routes.add(refund("/api/admin/orders/{orderId}/refund", "Record that a paid order has been refunded")
                .blocking(call -> refunds.ofOrder(OrderPath.of(call), call.body(Refund.class))));
        routes.add(refund("/api/admin/payments/{id}/refund", "Record that a payment has been given back")
                .blocking(call -> refunds.ofPayment(call.id(Ids.PAYMENT), call.body(Refund.class))));
    }

    private static Route refund(String path, String summary) {
        return Route.post(path, summary)
                .body(Refund.class)
                .resumable()
                .answers(200, Payment.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE);
    }
}
