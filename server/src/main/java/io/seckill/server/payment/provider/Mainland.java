package io.seckill.server.payment.provider;

import java.math.BigDecimal;
import java.time.ZoneOffset;

/** What Alipay and WeChat Pay have in common: the yuan, Beijing's time and what a description may hold. */
public final class Mainland {
    public static final String CURRENCY = "CNY";
    public static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

    private Mainland() {}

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
}
