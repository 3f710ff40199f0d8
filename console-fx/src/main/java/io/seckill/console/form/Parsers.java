package io.seckill.console.form;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.model.Limit;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Currency;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Turns typed text into values, or throws {@link Invalid}. Digits typed in full width, as Chinese keyboards do, count. */
public final class Parsers {
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,15}(\\.\\d+)?");
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuuu-M-d").withResolverStyle(ResolverStyle.STRICT);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("H:mm[:ss]").withResolverStyle(ResolverStyle.STRICT);

    private Parsers() {}

    public static Function<String, String> text(int maxLength) {
        return typed -> {
            if (typed.codePointCount(0, typed.length()) > maxLength) {
                throw new Invalid(tr("At most %s characters", Formats.count(maxLength)));
            }
            return typed;
        };
    }

    public static Function<String, Integer> whole(int min, int max) {
        return typed -> {
            String digits = plain(typed);
            if (!digits.matches("[-+]?\\d{1,18}") || Long.parseLong(digits) < min || Long.parseLong(digits) > max) {
                throw new Invalid(tr("A whole number from %s to %s", Formats.count(min), Formats.count(max)));
            }
            return Integer.parseInt(digits);
        };
    }

    public static Function<String, Double> decimal(double min, double max) {
        return typed -> {
            String number = plain(typed).replace(Formats.decimalSeparator(), '.');
            if (!AMOUNT.matcher(number).matches()
                    || Double.parseDouble(number) < min
                    || Double.parseDouble(number) > max) {
                throw new Invalid(tr("A number from %s to %s", Formats.exact(min), Formats.exact(max)));
            }
            return Double.parseDouble(number);
        };
    }

    /** Gives minor units. Grouping is refused, since 1,299 is a thousand times more in one country than in another. */
    public static long money(String typed, String currency) {
        String number = plain(typed).replace(Formats.decimalSeparator(), '.');
        int decimals = Formats.decimalsOf(currency);
        if (!AMOUNT.matcher(number).matches() || new BigDecimal(number).scale() > decimals) {
            throw new Invalid(tr("An amount such as %s", Formats.amount(1250, currency)));
        }
        BigDecimal minor = new BigDecimal(number).movePointRight(decimals);
        if (minor.compareTo(BigDecimal.valueOf(Limit.MAX_MONEY_MINOR)) > 0) {
            throw new Invalid(tr("At most %s", Formats.money(Limit.MAX_MONEY_MINOR, currency)));
        }
        return minor.longValueExact();
    }

    public static String currency(String typed) {
        try {
            return Currency.getInstance(plain(typed).toUpperCase(Locale.ROOT)).getCurrencyCode();
        } catch (IllegalArgumentException e) {
            throw new Invalid(tr("A code such as EUR or CNY"));
        }
    }

    public static LocalDate date(String typed) {
        try {
            return LocalDate.parse(plain(typed).replace('/', '-'), DATE);
        } catch (DateTimeParseException e) {
            throw new Invalid(tr("A date such as 2030-11-25"));
        }
    }

    public static LocalTime time(String typed) {
        try {
            return LocalTime.parse(plain(typed), TIME);
        } catch (DateTimeParseException e) {
            throw new Invalid(tr("A time such as 20:00"));
        }
    }

    public static ZoneId zone(String typed) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(typed.replace(' ', '_')::equalsIgnoreCase)
                .findFirst()
                .map(ZoneId::of)
                .orElseThrow(() -> new Invalid(tr("A zone such as Asia/Shanghai")));
    }

    public static URI webAddress(String typed) {
        try {
            URI address = new URI(typed);
            if (address.getHost() != null && String.valueOf(address.getScheme()).matches("(?i)https?")) {
                return address;
            }
        } catch (URISyntaxException e) {
            // Refused below, like any other text that is not a web address.
        }
        throw new Invalid(tr("An address that starts with https:// or http://"));
    }

    private static String plain(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC);
    }
}
