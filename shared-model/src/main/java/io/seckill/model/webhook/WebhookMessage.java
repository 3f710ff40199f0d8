package io.seckill.model.webhook;

import io.seckill.model.Doc;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The body of a webhook. */
public record WebhookMessage(
        @Doc("Such as `order.paid`") String type,
        @Doc("When it happened") Instant timestamp,
        Subject data) {
    public record Subject(
            String saleId,
            @Nullable String campaignId,
            String sku,
            String name,
            @Doc("The sale's `option`") @Nullable String size,
            @Doc("In an order's events") @Nullable String orderId,

            @Doc("Null too for an order that was lost with its gate") @Nullable
            String shopperId,

            @Doc("The order's status when the message was sent") @Nullable
            OrderStatus status,

            @Nullable Integer quantity,
            @Nullable Long amountMinor,
            String currency,
            @Doc("While the order is held") @Nullable Instant expiresAt,

            @Doc("In `order.paid` and `order.refund_due`") @Nullable
            Payment payment,

            @Doc("In `order.paid`") @Nullable PostalAddress address,
            @Doc("In `order.paid`") @Nullable InvoiceDetails invoice) {}
}
