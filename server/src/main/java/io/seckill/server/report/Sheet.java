package io.seckill.server.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Json;
import io.seckill.server.partner.Amounts;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes CSV, either as it is or so that Excel shows each cell as it was meant. */
final class Sheet {
    /** A spreadsheet would run these as formulas; the full-width forms count where the input language is Chinese. */
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    /** What a spreadsheet may split on in place of the comma. */
    private static final String OTHER_SEPARATORS = ";\t|\r\n";

    private static final Pattern FORMULA_AFTER_SEPARATOR =
            Pattern.compile("[" + OTHER_SEPARATORS + "](?=[ \"]*+[" + Pattern.quote(FORMULA_STARTS) + "])");

    private static final Pattern LIKE_NUMBER_OR_DATE = Pattern.compile("[0-9.][0-9.,:/eE%+ -]*+");
    private static final Pattern UNHARMED_NUMBER = Pattern.compile("[1-9][0-9]{0,10}");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);
    private static final CSVFormat FORMAT = CSVFormat.RFC4180;
    private static final CSVFormat QUOTED =
            FORMAT.builder().setQuoteMode(QuoteMode.ALL).get();
    private static final int FLUSH_CHARACTERS = 64 * 1024;

    private final OutputStream out;
    private final boolean forExcel;
    private final StringBuilder pending = new StringBuilder();
    private final Map<Long, String> recentTimes = new HashMap<>();
    private ZoneId zone = ZoneId.of("UTC");
    private boolean newRow = true;

    Sheet(OutputStream out, boolean forExcel, String header) {
        this.out = out;
        this.forExcel = forExcel;
        // Without the byte order mark, Excel reads UTF-8 in the machine's own code page.
        pending.append(forExcel ? "\uFEFF" : "").append(header).append(FORMAT.getRecordSeparator());
    }

    /** The zone of the times that follow. */
    void inZone(String name) {
        zone = ZoneId.of(name);
        recentTimes.clear();
    }

    /** A number, or an id or other text of our own that holds nothing to quote. */
    Sheet plain(@Nullable Object value) {
        pending.append(newRow ? "" : ",")
                .append(value == null ? "" : value instanceof Enum<?> constant ? Json.name(constant) : value);
        newRow = false;
        return this;
    }

    /** What someone typed. */
    Sheet text(@Nullable String typed) throws IOException {
        if (typed == null) {
            return plain(null);
        }
        String cell = forExcel ? guarded(typed) : typed;
        if (hasOtherSeparator(typed)) {
            // Quotes hold the cell together only where commas split too. Elsewhere each piece begins a cell.
            QUOTED.print(forExcel ? FORMULA_AFTER_SEPARATOR.matcher(cell).replaceAll("$0'") : cell, pending, newRow);
        } else {
            FORMAT.print(cell, pending, newRow);
        }
        newRow = false;
        return this;
    }

    private static boolean hasOtherSeparator(String typed) {
        for (int i = 0; i < OTHER_SEPARATORS.length(); i++) {
            if (typed.indexOf(OTHER_SEPARATORS.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    Sheet money(long minor, String currency) {
        return plain(Amounts.major(minor, currency).toPlainString());
    }

    /** To the second; orders come by the thousand in one. */
    Sheet time(@Nullable Long millis) {
        return plain(
                millis == null
                        ? null
                        : recentTimes.computeIfAbsent(
                                millis / 1000,
                                seconds -> TIME.format(
                                        Instant.ofEpochSecond(seconds).atZone(zone))));
    }

    void endRow() throws IOException {
        pending.append(FORMAT.getRecordSeparator());
        newRow = true;
        if (pending.length() >= FLUSH_CHARACTERS) {
            flush();
        }
    }

    void flush() throws IOException {
        out.write(pending.toString().getBytes(UTF_8));
        pending.setLength(0);
        recentTimes.clear();
    }

    /** An apostrophe disarms a formula. A tab at the end, which does not show, keeps 00123 and 10-12 from being converted. */
    static String guarded(String typed) {
        String visible = typed.stripLeading();
        if (visible.isEmpty()) {
            return typed;
        }
        char first = visible.charAt(0);
        if (FORMULA_STARTS.indexOf(first) >= 0 || typed.charAt(0) < ' ') {
            return "'" + typed;
        }
        return first <= '9'
                        && LIKE_NUMBER_OR_DATE.matcher(visible).matches()
                        && !UNHARMED_NUMBER.matcher(visible).matches()
                ? typed + "\t"
                : typed;
    }
}
