package io.seckill.server.books;

import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentState;
import org.jspecify.annotations.Nullable;

/**
 * What the rules read of a payment. It has no reason if it paid its order.
 *
 * @param amountMinor for the goods
 * @param leftMinor the part of the total that has not gone back and is not on its way
 */
public record BookedPayment(
        long id,
        PaymentState state,
        @Nullable OwedReason reason,
        long amountMinor,
        String currency,
        long totalMinor,
        long leftMinor) {}
