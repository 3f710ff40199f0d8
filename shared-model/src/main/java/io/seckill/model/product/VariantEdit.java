package io.seckill.model.product;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** A new variant, which needs a SKU, a price and a stock, or what to change in a product. */
public record VariantEdit(
        @Doc("Null for a new variant. A product of another article moves to this one") @Nullable
        String productId,

        @Limit(min = 1, max = NewProduct.MAX_SKU) @Nullable String sku,
        @Limit(max = Article.MAX_OPTION) @Nullable String size,
        @Limit(max = Article.MAX_OPTION) @Nullable String colour,
        @Limit(max = Limit.MAX_MONEY_MINOR) @Nullable Long priceMinor,

        @Doc("All unsold units; never fewer than are frozen in sales") @Limit(max = NewProduct.MAX_STOCK) @Nullable
        Integer stock,

        @Nullable Boolean archived) {

    public static VariantEdit fresh(String sku, String size, String colour, long priceMinor, int stock) {
        return new VariantEdit(null, sku, size, colour, priceMinor, stock, null);
    }
}
