package io.seckill.server.catalog;

import io.seckill.model.Limit;
import io.seckill.model.product.DecimalMark;
import io.seckill.model.product.NewProduct;
import io.seckill.server.platform.Refusal;
import io.seckill.server.spreadsheet.Texts;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads prices and counts as spreadsheets write them. One that can be read in two ways is refused. */
final class Amounts {
    private static final int MAX_LENGTH = 40;

    /** Nearly every cell. It has one reading, and the look at all the other forms is a fifth of reading a file. */
    private static final Pattern USUAL = Pattern.compile("\\d{1,12}(?:\\.\\d{1,2})?");

    private static final Pattern PLAIN = Pattern.compile("(\\d*)(?:[.,](\\d+))?");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d+)?[Ee][+-]?\\d{1,2}");
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    /** In threes, or in twos before the last three as in India. The decimal mark is not the grouping one. */
    private static final Pattern GROUPED =
            Pattern.compile("(?<whole>[1-9]\\d{0,2}(?<mark>[.,'’ ])(?:(?:\\d{3}\\k<mark>)*|(?:\\d{2}\\k<mark>)+)\\d{3})"
                    + "(?:(?!\\k<mark>)[.,](?<fraction>\\d+))?");

    /** A point after a letter belongs to the sign, as in {@code kr. 12}. */
    private static final Pattern SIGNED = Pattern.compile("((?:[^\\d.,+\\-−(]|(?<=\\p{L})\\.(?!\\d))*)(.*\\d)(\\D*)");
    /** Right-to-left locales put direction marks around a sign. */
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private Amounts() {}

    /** @param mark null unless the file or the merchant has said which it is */
    static long priceMinor(String cell, Currency currency, @Nullable DecimalMark mark) {
        int digits = currency.getDefaultFractionDigits();
        BigDecimal minor = (USUAL.matcher(cell).matches() ? new BigDecimal(cell) : price(cell, currency, mark))
                .movePointRight(digits);
        if (!isWhole(minor)) {
            throw fault("price", cell, "has more decimals than the " + digits + " of " + currency);
        }
        if (minor.compareTo(BigDecimal.valueOf(Limit.MAX_MONEY_MINOR)) > 0) {
            throw fault("price", cell, "is over " + BigDecimal.valueOf(Limit.MAX_MONEY_MINOR, digits));
        }
        return minor.longValueExact();
    }

    private static BigDecimal price(String cell, Currency currency, @Nullable DecimalMark mark) {
        int digits = currency.getDefaultFractionDigits();
        String text = withoutSign(normalized("price", cell), currency);
        return number("price", cell, mark == null && digits == 0 ? withoutGrouping(text) : text, digits, mark);
    }

    static int stock(String cell, @Nullable DecimalMark mark) {
        BigDecimal units = USUAL.matcher(cell).matches()
                ? new BigDecimal(cell)
                : number("stock", cell, normalized("stock", cell), 0, mark);
        if (!isWhole(units) || units.compareTo(BigDecimal.valueOf(NewProduct.MAX_STOCK)) > 0) {
            throw fault("stock", cell, "must be a whole number from 0 to " + NewProduct.MAX_STOCK);
        }
        return units.intValueExact();
    }

    /** Full-width digits and every kind of space become plain ones. */
    private static String normalized(String field, String cell) {
        if (cell.isEmpty()) {
            throw Refusal.badField(field, "is empty");
        }
        // Normalizing would also turn a footnote's superscript into a digit.
        if (cell.length() > MAX_LENGTH || cell.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            throw notNumber(field, cell);
        }
        return INVISIBLE
                .matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC))
                .replaceAll("");
    }

    /** For a separator that is known to mark thousands. */
    private static String withoutGrouping(String text) {
        return AMBIGUOUS.matcher(text).matches() ? text.replaceAll("[.,]", "") : text;
    }

    /** A cell formatted as money has its currency's sign on one side. Another currency's sign is left to be refused. */
    private static String withoutSign(String text, Currency currency) {
        Matcher parts = SIGNED.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        String sign = parts.group(1).strip() + parts.group(3).strip();
        return CurrencySigns.standsFor(sign, currency) ? parts.group(2) : text;
    }

    private static BigDecimal number(String field, String cell, String signed, int digits, @Nullable DecimalMark mark) {
        if (signed.startsWith("-") || signed.startsWith("−")) {
            throw fault(field, cell, "must not be negative");
        }
        String text = signed.startsWith("+") ? signed.substring(1) : signed;
        if (AMBIGUOUS.matcher(text).matches()) {
            if (mark == null) {
                throw ambiguous(field, cell, text);
            }
            if (text.indexOf(mark == DecimalMark.POINT ? '.' : ',') < 0) {
                return new BigDecimal(withoutGrouping(text));
            }
        }
        if (SCIENTIFIC.matcher(text).matches()) {
            return unrounded(field, cell, new BigDecimal(text.replace(',', '.')), digits);
        }
        Matcher plain = PLAIN.matcher(text);
        if (!text.isEmpty() && plain.matches()) {
            return new BigDecimal(text.replace(',', '.'));
        }
        Matcher grouped = GROUPED.matcher(text);
        if (!grouped.matches()) {
            throw notNumber(field, cell);
        }
        String fraction = grouped.group("fraction");
        return new BigDecimal(
                grouped.group("whole").replace(grouped.group("mark"), "") + (fraction == null ? "" : "." + fraction));
    }

    /** A spreadsheet saves 1299.50 as 1.30E+03, so an exponent is believed only with every digit spelled out. */
    private static BigDecimal unrounded(String field, String cell, BigDecimal number, int digits) {
        if (number.scale() < digits) {
            throw fault(field, cell, "may have been rounded by a spreadsheet. Format the column as a number");
        }
        return number;
    }

    private static Refusal ambiguous(String field, String cell, String text) {
        String decimals = text.endsWith("0") ? text.replaceFirst("[.,]?0{1,3}$", "") : text + "0";
        return fault(
                field,
                cell,
                "is ambiguous: write " + decimals + " if its separator marks decimals, or " + withoutGrouping(text)
                        + " if it marks thousands. Or say which is the file's decimal mark");
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }

    private static Refusal notNumber(String field, String cell) {
        return fault(
                field,
                cell,
                "is not a plain number, such as " + (field.equals("price") ? "12.50 in the row's currency" : "120"));
    }

    private static Refusal fault(String field, String cell, String fault) {
        return Refusal.badField(field, Texts.quote(cell) + " " + fault);
    }
}
