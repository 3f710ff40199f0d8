package io.seckill.model.customer;

import io.seckill.model.Doc;
import io.seckill.model.defence.Ban;
import io.seckill.model.delivery.SavedAddress;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record Customer(
        String id,
        @Nullable String phone,
        @Nullable String email,

        @Doc("Null if the account is erased, or its age unknown") @Nullable
        Instant createdAt,

        boolean erased,
        @Doc("The preferred one first") List<SavedAddress> addresses,
        long orders,
        long paidOrders,
        @Doc("Holds that they let lapse") long lapsedOrders,
        @Doc("The one in force") @Nullable Ban ban,
        @Doc("By staff; the shopper never sees it") String note) {}
