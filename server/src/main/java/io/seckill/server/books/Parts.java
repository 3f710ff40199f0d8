package io.seckill.server.books;

import java.math.BigInteger;

/** What an amount is made of. The included tax is inside the goods and the shipping, and the other is added to them. */
public record Parts(long goodsMinor, long shippingMinor, long taxMinor, long includedTaxMinor) {

    public long totalMinor() {
        return goodsMinor + shippingMinor + taxMinor;
    }

    public Parts plus(Parts other) {
        return new Parts(
                goodsMinor + other.goodsMinor,
                shippingMinor + other.shippingMinor,
                taxMinor + other.taxMinor,
                includedTaxMinor + other.includedTaxMinor);
    }

    public Parts minus(Parts other) {
        return new Parts(
                goodsMinor - other.goodsMinor,
                shippingMinor - other.shippingMinor,
                taxMinor - other.taxMinor,
                includedTaxMinor - other.includedTaxMinor);
    }

    /**
     * So much of the total, in the same proportions. Tax and shipping are rounded down and the goods take the rest, so the
     * parts add up, and none is more than there is.
     */
    public Parts share(long amountMinor) {
        long tax = scaled(taxMinor, amountMinor, totalMinor());
        long shipping = scaled(shippingMinor, amountMinor - tax, totalMinor() - taxMinor);
        return new Parts(
                amountMinor - tax - shipping, shipping, tax, scaled(includedTaxMinor, amountMinor, totalMinor()));
    }

    private static long scaled(long part, long numerator, long denominator) {
        return denominator == 0
                ? 0
                : BigInteger.valueOf(part)
                        .multiply(BigInteger.valueOf(numerator))
                        .divide(BigInteger.valueOf(denominator))
                        .longValueExact();
    }
}
