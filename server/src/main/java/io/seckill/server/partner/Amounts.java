package io.seckill.server.partner;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Map;
import java.util.stream.Collectors;

/** Money as people read it. */
public final class Amounts {
    private static final Map<String, Integer> FRACTION_DIGITS = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toUnmodifiableMap(
                    Currency::getCurrencyCode, currency -> Math.max(0, currency.getDefaultFractionDigits())));

    private Amounts() {}

    /** 1250 is 12.50 euros, and 1250 yen. A payment is recorded even in a currency that is unknown here. */
    public static BigDecimal major(long minor, String currency) {
        return BigDecimal.valueOf(minor, FRACTION_DIGITS.getOrDefault(currency, 2));
    }
}
