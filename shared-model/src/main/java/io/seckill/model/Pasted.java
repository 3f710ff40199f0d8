package io.seckill.model;

import java.util.regex.Pattern;

/** Text that was copied from a phone's contacts, a message or a web page, with what cannot be seen in it. */
public final class Pasted {

    /** Direction marks, zero-width spaces and soft hyphens. The two joiners stay, since Persian and Indic names need them. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}&&[^\\u200C\\u200D]]");

    private static final Pattern UNBREAKABLE_SPACE = Pattern.compile("[\\u00A0\\u2007\\u202F]");

    private Pasted() {}

    /** What a reader sees, without space around it. */
    public static String visible(String text) {
        return UNBREAKABLE_SPACE
                .matcher(INVISIBLE.matcher(text).replaceAll(""))
                .replaceAll(" ")
                .strip();
    }
}
