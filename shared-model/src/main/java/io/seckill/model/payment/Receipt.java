package io.seckill.model.payment;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What became of a payment when it first arrived. A repeat gets the same. */
public record Receipt(
        PaymentOutcome outcome,
        String paymentId,
        @Doc("Why a refund is due") @Nullable OwedReason reason,
        @Doc("The sale's, unless the payment named another") String currency) {}
