package io.seckill.server.acme;

import java.net.IDN;
import java.util.Locale;
import java.util.regex.Pattern;

/** A host's name as a certificate spells it: in ASCII and lower case, with no final dot. */
public record Domain(String name) {
    private static final int MAX_LENGTH = 253;
    /** The last label starts with a letter, which an IP address does not. */
    private static final Pattern FORM = Pattern.compile("([a-z0-9-]+\\.)*[a-z][a-z0-9-]*");

    /** Throws an {@link IllegalArgumentException} that says what is expected. */
    public static Domain parse(String typed) {
        String name;
        try {
            name = IDN.toASCII(typed.strip().replaceFirst("\\.$", ""), IDN.USE_STD3_ASCII_RULES);
        } catch (IllegalArgumentException notAName) {
            name = "";
        }
        name = name.toLowerCase(Locale.ROOT);
        if (name.length() > MAX_LENGTH || !FORM.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "expected a name such as shop.example.com, with no https://, port or *, and not an IP address");
        }
        return new Domain(name);
    }

    @Override
    public String toString() {
        return name;
    }
}
