package io.seckill.server.household;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Takes out of a text whatever can be changed without a reader's taking it for another. */
public final class Spelling {

    /** Letters with no accent to take off, Cyrillic and Greek ones that pass for Latin, and traditional characters. */
    private static final String VARIANTS = "øłđıавекмнорстухіαο號棟樓單層區縣鄉鎮門東國園廈場莊灣臺華陽廣龍貳參陸兩";

    private static final String USUAL = "oldiabekmhopctyxiao号栋楼单层区县乡镇门东国园厦场庄湾台华阳广龙贰叁陆两";

    private Spelling() {}

    /** Only the letters and digits, as of a name or a town. */
    public static String squeezed(@Nullable String typed) {
        return withoutUmlauts(String.join("", tokens(plain(typed))));
    }

    /** In lower case and at the usual width, with no accents, apostrophes or invisible marks. */
    static String plain(@Nullable String typed) {
        if (typed == null) {
            return "";
        }
        if (typed.chars().allMatch(c -> c < 0x80)) {
            return typed.toLowerCase(Locale.ROOT).replace("'", "");
        }
        StringBuilder plain = new StringBuilder(typed.length());
        // The mark of an ordinal would otherwise become the letter o.
        Normalizer.normalize(typed.replace('º', ' '), Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .forEach(c -> append(plain, c));
        return Normalizer.normalize(plain, Normalizer.Form.NFC);
    }

    private static void append(StringBuilder plain, int c) {
        boolean accent = c >= 0x300 && c <= 0x36f;
        if (accent || c == '\'' || c == '’' || Character.getType(c) == Character.FORMAT) {
            return;
        }
        int variant = VARIANTS.indexOf(c);
        if (variant >= 0) {
            plain.append(USUAL.charAt(variant));
        } else if (Character.isDigit(c)) {
            plain.append(Character.digit(c, 10));
        } else {
            switch (c) {
                case 'ß' -> plain.append("ss");
                case 'æ' -> plain.append("ae");
                case 'œ' -> plain.append("oe");
                default -> plain.appendCodePoint(c);
            }
        }
    }

    /** Müller is also written Mueller. */
    static String withoutUmlauts(String plain) {
        return plain.replace("ae", "a").replace("oe", "o").replace("ue", "u");
    }

    /** The runs of digits and the runs of letters in a plain text. */
    static List<String> tokens(String plain) {
        List<String> tokens = new ArrayList<>();
        int start = 0;
        Kind kind = Kind.OTHER;
        for (int at = 0; at <= plain.length(); at++) {
            Kind next = at == plain.length() ? Kind.OTHER : Kind.of(plain, at);
            if (next != kind) {
                if (kind != Kind.OTHER) {
                    tokens.add(plain.substring(start, at));
                }
                start = at;
                kind = next;
            }
        }
        return tokens;
    }

    static boolean isNumber(String token) {
        return !token.isEmpty() && token.charAt(0) >= '0' && token.charAt(0) <= '9';
    }

    public static String withoutLeadingZeros(String token) {
        int from = 0;
        while (from < token.length() - 1 && token.charAt(from) == '0') {
            from++;
        }
        return token.substring(from);
    }

    private enum Kind {
        DIGIT,
        LETTER,
        OTHER;

        static Kind of(String text, int at) {
            int c = Character.isLowSurrogate(text.charAt(at)) && at > 0
                    ? text.codePointBefore(at + 1)
                    : text.codePointAt(at);
            // Alphabetic takes in the vowel signs of Indic and Thai.
            return c >= '0' && c <= '9' ? DIGIT : Character.isAlphabetic(c) ? LETTER : OTHER;
        }
    }
}
