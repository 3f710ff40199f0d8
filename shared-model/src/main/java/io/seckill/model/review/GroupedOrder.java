package io.seckill.model.review;

import io.seckill.model.Doc;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.PaymentSource;
import org.jspecify.annotations.Nullable;

public record GroupedOrder(
        String orderId,
        String shopperId,
        @Doc("The account's") @Nullable String email,
        @Doc("The account's") @Nullable String phone,
        @Nullable PostalAddress address,
        OrderStatus status,
        int quantity,
        boolean shipped,
        @Doc("Null until it is paid") @Nullable PaymentSource paidThrough,

        @Doc("What is left of its payment, with delivery and tax")
        long refundableMinor,

        String currency) {}
