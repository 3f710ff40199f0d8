package io.seckill.model.order;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Order(
        String orderId,
        String saleId,
        OrderStatus status,

        @Doc("0 where the reservation was lost with the gate")
        int quantity,

        String name,
        @Nullable String option,
        long amountMinor,
        String currency,
        @Doc("Null while queued") @Nullable Instant createdAt,
        @Doc("When a held order lapses unpaid") @Nullable Instant expiresAt,
        @Doc("Why it was rejected") @Nullable RejectReason reason,

        @Doc("Where a held order is paid, if a checkout is set") @Nullable
        String checkoutUrl,

        @Nullable String trackingNumber,

        @Doc("In a draw that has been drawn, from 1") @Nullable
        Integer rank,

        @Doc("On the waitlist, from 1") @Nullable Integer position,

        @Doc("It expired without ever having units: it was not drawn, or the waitlist closed")
        boolean neverHeld) {}
