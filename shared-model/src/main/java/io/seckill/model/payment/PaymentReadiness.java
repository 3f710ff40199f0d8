package io.seckill.model.payment;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a real sale at some price could be paid. */
public record PaymentReadiness(
        List<PayWith> methods,
        @Doc("Why there is no method") @Nullable PaymentGap gap,

        @Doc("The smallest charge, where the price is under it") @Nullable
        Long smallestMinor,

        @Doc("Whether one of the methods moves no real money: test keys, or the pretend checkout")
        boolean test) {}
