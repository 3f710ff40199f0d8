package io.seckill.model.webhook;

import io.seckill.model.Doc;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The body of a webhook. */
public record WebhookMessage(
        @Doc("Such as `order.paid`") String type,
        @Doc("When it happened") Instant timestamp,
        Subject data) {
    /** A trouble's event has only {@code trouble}, and every other has a sale, a SKU, a name and a currency. */
    public record Subject(
            @Nullable String saleId,
            @Nullable String campaignId,
            @Nullable String sku,
            @Nullable String name,
            @Doc("The sale's `option`") @Nullable String size,
            @Doc("In an order's events") @Nullable String orderId,

            @Doc("Null too for an order that was lost with its gate") @Nullable
            String shopperId,

            @Doc("The order's status when the message was sent") @Nullable
            OrderStatus status,

            @Nullable Integer quantity,
            @Nullable Long amountMinor,
            @Nullable String currency,
            @Doc("While the order is held") @Nullable Instant expiresAt,

            @Doc("In `order.paid`, `order.refund_due` and `order.refunded`") @Nullable
            Payment payment,

            @Doc("In `order.paid`") @Nullable PostalAddress address,
            @Doc("In `order.paid`") @Nullable InvoiceDetails invoice,
            @Doc("Once the order is shipped") @Nullable String trackingNumber,

            @Doc("In `trouble.began` and `trouble.ended`, alone") @Nullable
            Alarm trouble) {

        public static Subject of(Alarm trouble) {
            return new Subject(
                    null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                    trouble);
        }
    }

    public record Alarm(
            Trouble.Kind kind,

            @Doc("The service, job, provider, sale or webhook") @Nullable
            String subject,

            @Doc("In English") String text,
            Instant beganAt) {}
}
