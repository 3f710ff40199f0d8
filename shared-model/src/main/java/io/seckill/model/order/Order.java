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

        @Doc("In a draw or a lobby that has been drawn, from 1") @Nullable
        Integer rank,

        @Doc("On the waitlist, from 1") @Nullable Integer position,

        @Doc("It expired without ever having units: it was not drawn, or the waitlist closed")
        boolean neverHeld,

        @Doc("In a fair start: when a turn passes on unless it is claimed; null once it has been") @Nullable
        Instant claimBy,

        @Doc("It expired as a turn that was never claimed, not as a hold that was left unpaid")
        boolean missedTurn,

        @Doc("In a fair start: its place among those who came after the start, from 1") @Nullable
        Integer latePlace,

        @Doc("In a draw or a fair start: SHA-256 of the seed, to keep and to check") @Nullable
        String seedHash) {}
