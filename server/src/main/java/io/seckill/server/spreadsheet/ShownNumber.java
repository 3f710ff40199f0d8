package io.seckill.server.spreadsheet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workbook's number as its cell shows it, without grouping or a currency's sign: 0.1 + 0.2 is 0.3. */
final class ShownNumber {
    /** The last day of the year 9999, in a workbook's count. */
    static final int LAST_DAY = 2_958_465;

    /** A spreadsheet keeps no more. */
    private static final MathContext DIGITS = new MathContext(15);

    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|(?i:general)");
    private static final Pattern DATE = Pattern.compile("(?i)yy|mmm|[dm][-/.]?[dm]|h:");
    private static final Pattern PLACES = Pattern.compile("([0#?,]*[0#?])(?:\\.([0#?]+))?");

    private ShownNumber() {}

    static boolean isDate(String format) {
        return !format.isEmpty() && DATE.matcher(placeholders(format)).find();
    }

    static String text(double value, String format) {
        if (!(Math.abs(value) < 1e15)) {
            // Digits are lost, which this form makes plain to whoever reads it.
            return String.format(Locale.ROOT, "%.5E", value);
        }
        BigDecimal number = BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros();
        String shape = placeholders(format);
        if (shape.contains("%")) {
            return number.movePointRight(2).toPlainString() + "%";
        }
        Matcher places = PLACES.matcher(shape);
        if (shape.contains("E") || shape.contains("/") || !places.find()) {
            return number.toPlainString();
        }
        int decimals = places.group(2) == null ? 0 : places.group(2).length();
        String digits = number.setScale(decimals, RoundingMode.HALF_UP).toPlainString();
        // A format such as 00000 keeps a code's leading zeros.
        return shape.matches("0+") && value >= 0
                ? "0".repeat(Math.max(0, shape.length() - digits.length())) + digits
                : digits;
    }

    /** Of the format for positive numbers. */
    private static String placeholders(String format) {
        return format.isEmpty() ? "" : LITERALS.matcher(format).replaceAll("").split(";", 2)[0];
    }
}
