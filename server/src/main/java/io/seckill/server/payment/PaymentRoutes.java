package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.Receipt;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.SaleRefund;
import io.seckill.server.order.OrderPath;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

/** What staff do with money. */
record PaymentRoutes(PaymentVerticle payments, Refunds refunds, SaleRefunds saleRefunds, Runnable wakeSaleRefunds) {

    void addTo(Routes routes) {
        routes.add(Route.post("/api/admin/orders/{orderId}/payments", "Record a payment by hand")
                .body(NewPayment.class)
                .resumable()
                .answers(200, Receipt.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.REFERENCE_REUSED, ErrorCode.ORDER_QUEUED)
                .async(call -> payments.record(OrderPath.of(call), call.body(NewPayment.class), PaymentSource.STAFF)));
        routes.add(refund("/api/admin/orders/{orderId}/refund", "Record that a paid order has been refunded")
                .answers(200, Payment.class)
                .blocking(call -> refunds.recordOrder(OrderPath.of(call), call.body(Refund.class))));
        routes.add(refund("/api/admin/payments/{id}/refund", "Record that a payment has been given back")
                .answers(200, Payment.class)
                .blocking(call -> refunds.recordPayment(call.id(Ids.PAYMENT), call.body(Refund.class))));
        routes.add(Route.post(
                        "/api/admin/payments/{id}/refunds",
                        "Refund some or all of a payment through its built-in provider; for any other payment, record that")
                .body(NewRefund.class)
                .answers(201, PaymentRefund.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                .creating((call, id) -> refunds.create(id, call.id(Ids.PAYMENT), call.body(NewRefund.class))));
        routes.add(refund(
                        "/api/admin/sales/{id}/refunds",
                        "Call off a sale that has ended: cancel its holds and refund its paid orders")
                .answers(202, SaleRefund.class)
                .blocking(call -> {
                    SaleRefund begun = saleRefunds.begin(call.id(Ids.SALE), call.body(Refund.class));
                    wakeSaleRefunds.run();
                    return begun;
                }));
    }

    private static Route refund(String path, String summary) {
        return Route.post(path, summary)
                .body(Refund.class)
                .resumable()
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE);
    }
}
