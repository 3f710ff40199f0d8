package io.seckill.model.delivery;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record InvoiceDetails(
        @Doc("The person or company that the invoice names") @Limit(min = 1, max = 200)
        String title,

        @Limit(max = 40) @Nullable String taxNumber,
        @Limit(max = 254) @Nullable String email) {}
