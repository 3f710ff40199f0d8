package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a copy of a sale is to run. The copy is a draft. */
public record SaleCopy(
        @Doc("The original's start when left out") @Nullable Instant startsAt,

        @Doc("As long after the start as in the original when left out") @Nullable
        Instant endsAt) {}
