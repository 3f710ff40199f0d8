package io.seckill.server.spreadsheet;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text that came from a spreadsheet or was pasted. */
public final class Texts {
    private static final int MAX_QUOTED = 40;
    private static final Pattern SPACING = Pattern.compile("(?U)[\\s_]+");

    private Texts() {}

    /** Also drops the no-break spaces that spreadsheets and web pages leave, which {@code strip} keeps. */
    public static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** A value as a message shows it. */
    public static String quote(String text) {
        boolean fits = text.codePointCount(0, text.length()) <= MAX_QUOTED;
        return '"' + (fits ? text : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "...") + '"';
    }

    /** What two spellings of a header have in common. */
    static String key(String header) {
        return SPACING.matcher(Normalizer.normalize(header, Normalizer.Form.NFKC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF';
    }
}
