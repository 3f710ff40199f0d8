package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.provider.ProviderName;

public record ComparisonRequest(
        ProviderName provider,

        @Doc("Such as 2031-01-31, in the provider's time zone") @Limit(min = 10, max = 10)
        String day) {}
