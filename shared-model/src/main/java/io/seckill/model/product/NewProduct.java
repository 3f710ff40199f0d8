package io.seckill.model.product;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;

public record NewProduct(
        @Limit(min = 1, max = NewProduct.MAX_SKU) String sku,
        @Limit(min = 1, max = NewProduct.MAX_NAME) String name,

        @Limit(max = NewProduct.MAX_DESCRIPTION) @WhenAbsent("\"\"")
        String description,

        @Limit(max = Limit.MAX_MONEY_MINOR) long priceMinor,
        @Doc("An ISO 4217 code") @Limit(min = 3, max = 3) String currency,
        @Limit(max = NewProduct.MAX_STOCK) int stock) {

    public static final int MAX_SKU = 64;
    public static final int MAX_NAME = 200;
    public static final int MAX_DESCRIPTION = 4000;
    public static final int MAX_STOCK = 1_000_000_000;
}
