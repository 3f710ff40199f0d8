package io.seckill.model.product;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** What to change in a product. A null leaves its field as it is, so a stale form need not overwrite the stock. */
public record ProductEdit(
        @Limit(min = 1, max = NewProduct.MAX_SKU) @Nullable String sku,
        @Limit(min = 1, max = NewProduct.MAX_NAME) @Nullable String name,
        @Limit(max = NewProduct.MAX_DESCRIPTION) @Nullable String description,
        @Limit(max = Limit.MAX_MONEY_MINOR) @Nullable Long priceMinor,

        @Doc("Changes only together with priceMinor, and not while a sale has the product's units")
        @Limit(min = 3, max = 3)
        @Nullable
        String currency,

        @Doc("All unsold units; never fewer than are frozen in sales") @Limit(max = NewProduct.MAX_STOCK) @Nullable
        Integer stock,

        @Doc("An archived product can be put in no new sale") @Nullable
        Boolean archived) {}
