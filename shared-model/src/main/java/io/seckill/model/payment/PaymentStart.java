package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record PaymentStart(
        PayWith provider,

        @Doc("Of the page where the shopper pays: `en` or `zh`") @Limit(min = 2, max = 20) @Nullable
        String language,

        @Doc("The total that the shopper was shown; any other is refused") @Limit(max = NewPayment.MAX_MINOR) @Nullable
        Long totalMinor,

        @Doc("Inside WeChat: the `code` with which it sent the shopper back") @Nullable
        String code) {}
