package io.seckill.model.report;

import io.seckill.model.Doc;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.payment.Payment;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record OrderDetail(
        OrderSummary order,
        DeliveryDetails details,
        @Doc("Oldest first") List<Payment> payments,
        @Doc("Oldest first") List<OrderStep> history,

        @Doc("The version of the shop's terms that was in force when it was placed") @Nullable
        Integer termsVersion) {}
