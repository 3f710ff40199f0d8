package io.seckill.model.report;

import io.seckill.model.Doc;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record OrderSummary(
        String orderId,
        String saleId,

        @Doc("Empty for an order that was lost with its gate")
        String shopperId,

        @Doc("The account's; null for one without, an erased one or a rehearsal's") @Nullable
        String phone,

        OrderStatus status,
        int quantity,
        String sku,
        String name,
        @Nullable String option,
        long amountMinor,
        String currency,
        Instant createdAt,
        @Doc("When a held order lapses unpaid") @Nullable Instant expiresAt,
        @Doc("Why it was rejected") @Nullable RejectReason reason,

        @Doc("Set once it is shipped; empty for a parcel that has none") @Nullable
        String trackingNumber,

        @Doc("The account's") @Nullable String email,
        @Doc("Whom the order's address names") @Nullable String recipient,

        @Doc("A payment of it is disputed, or was lost in a dispute")
        boolean disputed) {}
