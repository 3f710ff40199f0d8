package io.seckill.model.client;

import io.seckill.model.payment.PaymentReadiness;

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
}
