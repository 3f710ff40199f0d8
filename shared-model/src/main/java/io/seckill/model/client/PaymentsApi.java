package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.payment.ComparisonRequest;
import io.seckill.model.payment.DayComparison;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.RefundState;
import io.seckill.model.payment.SaleRefund;
import org.jspecify.annotations.Nullable;

/** Payment providers, payments and refunds. */
public final class PaymentsApi {
    private final Transport transport;

    PaymentsApi(Transport transport) {
        this.transport = transport;
    }

    public PaymentReadiness readiness(long priceMinor, String currency) {
        return transport.get(
                Transport.query("/payment-methods", "priceMinor", priceMinor, "currency", currency),
                PaymentReadiness.class);
    }

    public OrderMoney ofOrder(String orderId) {
        return transport.get("/orders/" + Transport.segment(orderId) + "/money", OrderMoney.class);
    }

    /** Sends it through a built-in provider. For any other payment, records that it has been given back. */
    public PaymentRefund refund(String paymentId, NewRefund refund) {
        return transport.send(
                "POST", "/payments/" + Transport.segment(paymentId) + "/refunds", refund, PaymentRefund.class);
    }

    /** For a sale that has ended: cancels its holds and refunds its paid orders. */
    public SaleRefund refundSale(String saleId, Refund refund) {
        return transport.send("POST", "/sales/" + Transport.segment(saleId) + "/refunds", refund, SaleRefund.class);
    }

    /** Newest first. */
    public Page<PaymentRefund> refunds(@Nullable RefundState state, @Nullable String cursor) {
        return transport.page(Transport.query("/refunds", "state", state, "cursor", cursor), PaymentRefund.class);
    }

    /** Newest first. */
    public Page<Dispute> disputes(@Nullable String cursor) {
        return transport.page(Transport.query("/disputes", "cursor", cursor), Dispute.class);
    }

    /** The latest day first. */
    public Page<DayComparison> comparisons(@Nullable String cursor) {
        return transport.page(Transport.query("/payment-comparisons", "cursor", cursor), DayComparison.class);
    }

    public DayComparison compare(ComparisonRequest request) {
        transport.forgetFailure();
        return transport.send("POST", "/payment-comparisons", request, DayComparison.class);
    }
}
