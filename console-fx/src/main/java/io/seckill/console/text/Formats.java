package io.seckill.console.text;

import static io.seckill.console.text.Messages.tr;

import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Currency;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as a person reads them, in the chosen locale. */
public final class Formats {
    /** Stands where there is no value. */
    public static final String NONE = "–";

    private Formats() {}

    public static String count(long value) {
        return NumberFormat.getIntegerInstance(Messages.locale()).format(value);
    }

    /** 12K or 1.2万, for axes. */
    public static String compact(double value) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(Messages.locale(), NumberFormat.Style.SHORT);
        format.setMaximumFractionDigits(1);
        return format.format(value);
    }

    /** One decimal where it matters, none from 100 up. */
    public static String decimal(double value) {
        NumberFormat format = NumberFormat.getNumberInstance(Messages.locale());
        format.setMaximumFractionDigits(Math.abs(value) < 100 ? 1 : 0);
        return format.format(value);
    }

    /** A number as it is typed into a form. */
    public static String exact(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString().replace('.', decimalSeparator());
    }

    public static String length(Duration length) {
        if (length.toDays() > 0) {
            return tr("%s d %s h", length.toDays(), length.toHoursPart());
        }
        return length.toHours() > 0
                ? tr("%s h %s min", length.toHours(), length.toMinutesPart())
                : tr("%s min", length.toMinutes());
    }

    public static String millis(double value) {
        return tr("%s ms", decimal(value));
    }

    public static String percent(double share) {
        return NumberFormat.getPercentInstance(Messages.locale()).format(share);
    }

    public static String money(long minor, String currency) {
        NumberFormat format = NumberFormat.getCurrencyInstance(Messages.locale());
        format.setCurrency(Currency.getInstance(currency));
        format.setMinimumFractionDigits(decimalsOf(currency));
        format.setMaximumFractionDigits(decimalsOf(currency));
        return format.format(BigDecimal.valueOf(minor, decimalsOf(currency)));
    }

    /** An amount as it is typed into a form: no sign of currency, no grouping. */
    public static String amount(long minor, String currency) {
        return BigDecimal.valueOf(minor, decimalsOf(currency)).toPlainString().replace('.', decimalSeparator());
    }

    public static int decimalsOf(String currency) {
        return Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
    }

    public static char decimalSeparator() {
        return DecimalFormatSymbols.getInstance(Messages.locale()).getDecimalSeparator();
    }

    public static String dateTime(@Nullable Instant instant) {
        return instant == null ? NONE : dateTime(instant, ZoneId.systemDefault());
    }

    public static String dateTime(Instant instant, ZoneId zone) {
        return format(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT), instant, zone);
    }

    /** With seconds, for logs. */
    public static String timestamp(Instant instant) {
        return format(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM), instant, ZoneId.systemDefault());
    }

    public static String time(Instant instant, ZoneId zone) {
        return format(DateTimeFormatter.ofLocalizedTime(FormatStyle.SHORT), instant, zone);
    }

    /** By a pattern, in this machine's zone. */
    public static String pattern(String pattern, Instant instant) {
        return format(DateTimeFormatter.ofPattern(pattern), instant, ZoneId.systemDefault());
    }

    /** 02:05:09, with days in front where there are any. */
    public static String countdown(Duration left) {
        Duration rest = left.isNegative() ? Duration.ZERO : left;
        String clock = String.format(
                Locale.ROOT, "%02d:%02d:%02d", rest.toHoursPart(), rest.toMinutesPart(), rest.toSecondsPart());
        return rest.toDays() == 0 ? clock : tr("%s d %s", rest.toDays(), clock);
    }

    public static String orNone(@Nullable Object value) {
        return value == null || value.toString().isEmpty() ? NONE : value.toString();
    }

    private static String format(DateTimeFormatter formatter, Instant instant, ZoneId zone) {
        return formatter.withLocale(Messages.locale()).withZone(zone).format(instant);
    }
}
