package io.seckill.model.draw;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What is public of a draw. The fields that are null are published at the close, or after it. */
public record Draw(
        String saleId,

        @Doc("SHA-256 of the seed, published before the sale opens")
        String seedHash,

        @Nullable String seed,
        @Doc("SHA-256 of the list of entries") @Nullable String listHash,
        @Nullable Integer entries,
        @Doc("The units that are drawn for") @Nullable Integer units,

        @Doc("The outside value that was named beforehand, if any") @Nullable
        String outsideSource,

        @Nullable String outsideValue,
        @Doc("Whether every entry has its rank") boolean drawn) {

    public static final int MAX_ENTRIES = 2_000_000;
}
