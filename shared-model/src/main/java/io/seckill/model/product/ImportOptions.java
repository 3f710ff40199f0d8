package io.seckill.model.product;

import org.jspecify.annotations.Nullable;

/**
 * What a file of products does not say itself.
 *
 * @param currency for a file with no such column
 * @param decimalMark settles a number such as 1,299
 * @param keepStock leaves the stock of known products as it is
 */
public record ImportOptions(
        @Nullable String currency, @Nullable DecimalMark decimalMark, boolean keepStock) {
    public static final ImportOptions NONE = new ImportOptions(null, null, false);
}
