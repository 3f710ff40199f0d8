package io.seckill.server.payment.provider;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** What Alipay and WeChat Pay have in common: the yuan, Beijing's time and a bill for each day. */
public final class Mainland {
    public static final String CURRENCY = "CNY";
    public static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

    private static final int BILL_READY_HOUR = 10;

    private Mainland() {}

    public static OptionalLong smallestChargeMinor(String currency) {
        return currency.equals(CURRENCY) ? OptionalLong.of(1) : OptionalLong.empty();
    }

    public static String yuan(long fen) {
        return BigDecimal.valueOf(fen, 2).toPlainString();
    }

    public static long fen(String yuan) {
        return new BigDecimal(yuan.strip()).movePointRight(2).longValueExact();
    }

    /** Both refuse emoji, Alipay refuses {@code / = &}, and neither escapes its bill's separators. */
    public static String subject(Terms terms, int maxBytes) {
        String plain = terms.descriptionWithin(maxBytes)
                .replaceAll("[/=&,`\\x{10000}-\\x{10FFFF} ]+", " ")
                .strip();
        return plain.isEmpty() ? terms.attemptId() : plain;
    }

    /** Until ten the next morning, a bill that is not yet drawn up cannot be told from a day with no business. */
    public static Outcome<Provider.Listing> bill(
            LocalDate day, Instant now, Supplier<Outcome<List<Transaction>>> download) {
        if (now.isBefore(day.plusDays(1).atTime(BILL_READY_HOUR, 0).toInstant(ZONE))) {
            return new Outcome.Refused<>(
                    "The bill for " + day + " is ready at " + BILL_READY_HOUR + ":00 the next day, Beijing time");
        }
        return download.get().map(transactions -> new Provider.Listing(transactions, null));
    }
}
