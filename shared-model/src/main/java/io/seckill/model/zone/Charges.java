package io.seckill.model.zone;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What an order costs at an address. */
public record Charges(
        String currency,
        long goodsMinor,
        long shippingMinor,
        @Doc("Tax that is added to the price") long taxMinor,
        @Doc("Goods + shipping + tax") long totalMinor,

        @Doc("Tax that the goods and the shipping already hold")
        long includedTaxMinor,

        @Doc("The name of the zone that was applied") @Nullable
        String zone) {

    public static Charges goodsOnly(long goodsMinor, String currency) {
        return new Charges(currency, goodsMinor, 0, 0, goodsMinor, 0, null);
    }
}
