package io.seckill.server.channel;

import io.seckill.model.account.Language;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The words of a message, before they are set as text or as HTML. Whatever they hold stays text.
 *
 * @param code shown large, after the lines
 * @param undoToken ends the reminder that the message is about
 */
public record Letter(
        Language language,
        String subject,
        List<String> lines,
        @Nullable String code,
        @Nullable Link link,
        @Nullable String undoToken) {
    /** So that a subject fits a header's line however it is encoded. */
    private static final int MAX_SUBJECT_CHARACTERS = 120;

    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    /** The path is one of the storefront's. */
    public record Link(String label, String path) {}

    public Letter {
        subject = header(subject);
        lines = lines.stream().map(Letter::oneLine).toList();
    }

    public static Letter of(Language language, String subject, List<String> lines, @Nullable Link link) {
        return new Letter(language, subject, lines, null, link, null);
    }

    static String oneLine(String text) {
        return BREAKS.matcher(text).replaceAll(" ");
    }

    static String header(String text) {
        String line = oneLine(text).strip();
        return line.codePointCount(0, line.length()) <= MAX_SUBJECT_CHARACTERS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, MAX_SUBJECT_CHARACTERS - 1)) + "…";
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
