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
import org.jspecify.annotations.Nullable;

/** Writes CSV, either as it is or so that Excel shows each cell as it was meant. */
final class Sheet {
    /** A spreadsheet would run these as formulas; the full-width forms count where the input language is Chinese. */
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    private static final Pattern LIKE_NUMBER_OR_DATE = Pattern.compile("[0-9.][0-9.,:/eE%+ -]*+");
    private static final Pattern UNHARMED_NUMBER = Pattern.compile("[1-9][0-9]{0,10}");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);
    private static final CSVFormat FORMAT = CSVFormat.RFC4180;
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
        FORMAT.print(forExcel ? guarded(typed) : typed, pending, newRow);
        newRow = false;
        return this;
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
