package io.seckill.server.payment.stripe;

import static java.util.Map.entry;

import io.seckill.server.payment.provider.Outcome;
import java.util.Map;
import java.util.Set;

/** Between the minor units of ISO 4217 and Stripe's, which differ for a few currencies. */
final class StripeAmounts {
    /** Whole units in ISO 4217, and hundredths at Stripe. */
    private static final Set<String> TIMES_100 = Set.of("ISK", "UGX");

    /** Hundredths in ISO 4217, and whole units at Stripe. */
    private static final String ARIARY = "MGA";

    private static final Set<String> THOUSANDTHS = Set.of("BHD", "JOD", "KWD", "OMR", "TND");

    /** Stripe applies the one for the currency that the account settles in, so for any other it is not known here. */
    private static final Map<String, Integer> SMALLEST = Map.ofEntries(
            entry("AED", 200),
            entry("AUD", 50),
            entry("BRL", 50),
            entry("CAD", 50),
            entry("CHF", 50),
            entry("CZK", 1500),
            entry("DKK", 250),
            entry("EUR", 50),
            entry("GBP", 30),
            entry("HKD", 400),
            entry("HUF", 17_500),
            entry("INR", 50),
            entry("JPY", 50),
            entry("MXN", 1000),
            entry("MYR", 200),
            entry("NOK", 300),
            entry("NZD", 50),
            entry("PLN", 200),
            entry("RON", 200),
            entry("SEK", 300),
            entry("SGD", 50),
            entry("THB", 1000),
            entry("USD", 50));

    private StripeAmounts() {}

    static long smallestMinor(String currency) {
        return SMALLEST.getOrDefault(currency, step(currency));
    }

    /** An amount that Stripe cannot express is refused, since rounding it would charge another total than was shown. */
    static Outcome<Long> toStripe(long minor, String currency) {
        if (minor % step(currency) != 0) {
            return new Outcome.Refused<>(
                    "Stripe takes " + currency + " only in steps of " + step(currency) + " minor units");
        }
        return new Outcome.Done<>(
                TIMES_100.contains(currency) ? minor * 100 : currency.equals(ARIARY) ? minor / 100 : minor);
    }

    static long fromStripe(long amount, String currency) {
        return TIMES_100.contains(currency) ? amount / 100 : currency.equals(ARIARY) ? amount * 100 : amount;
    }

    private static int step(String currency) {
        return currency.equals(ARIARY) ? 100 : THOUSANDTHS.contains(currency) ? 10 : 1;
    }
}
