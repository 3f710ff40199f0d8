package io.seckill.standin.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A message as it arrived, with lines that end in a line feed. */
public record Mail(String to, String raw) {
    private static final Pattern ENCODED_WORD = Pattern.compile("=\\?UTF-8\\?B\\?([^?]*)\\?= ?");

    /** Empty if there is none. */
    public String header(String name) {
        int at = ("\n" + raw).indexOf("\n" + name + ": ");
        return at < 0 || at > raw.indexOf("\n\n") ? "" : raw.substring(at + name.length() + 2, raw.indexOf('\n', at));
    }

    public String subject() {
        return ENCODED_WORD
                .matcher(header("Subject"))
                .replaceAll(word ->
                        Matcher.quoteReplacement(new String(Base64.getDecoder().decode(word.group(1)), UTF_8)));
    }

    /** The plain part. */
    public String text() {
        int head = raw.indexOf("Content-Type: text/plain");
        int body = raw.indexOf("\n\n", head) + 2;
        int end = raw.indexOf("\n--=", body);
        String text = raw.substring(body, end < 0 ? raw.length() : end);
        return raw.substring(head, body).contains("quoted-printable")
                ? URLDecoder.decode(
                        text.replace("=\n", "")
                                .replace("%", "%25")
                                .replace("+", "%2B")
                                .replace('=', '%'),
                        UTF_8)
                : text;
    }
}
