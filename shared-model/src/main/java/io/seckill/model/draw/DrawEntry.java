package io.seckill.model.draw;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record DrawEntry(
        @Doc("The order's id, which only its shopper can connect with a person")
        String entryId,

        int quantity,
        @Doc("From 1; null until drawn") @Nullable Integer rank,
        @Doc("Whether the draw itself gave it units") boolean won) {}
