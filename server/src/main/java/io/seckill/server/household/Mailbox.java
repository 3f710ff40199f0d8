package io.seckill.server.household;

import java.util.Map;

/** The box that an email address delivers to. */
public final class Mailbox {

    private static final String GMAIL = "gmail.com";
    private static final String PROTON = "proton.me";
    private static final Map<String, String> SAME_DOMAIN = Map.of(
            "googlemail.com", GMAIL,
            "me.com", "icloud.com",
            "mac.com", "icloud.com",
            "pm.me", PROTON,
            "protonmail.com", PROTON,
            "protonmail.ch", PROTON);

    private Mailbox() {}

    /** For an address as an account stores it. Dots count, except with the providers that are known to ignore them. */
    public static String of(String email) {
        int at = email.lastIndexOf('@');
        int tag = email.indexOf('+');
        String name = email.substring(0, tag > 0 && tag < at ? tag : at);
        String given = email.substring(at + 1);
        String domain = SAME_DOMAIN.getOrDefault(given, given);
        String box = switch (domain) {
            case GMAIL -> name.replace(".", "");
            case PROTON -> name.replaceAll("[._-]", "");
            default -> name;
        };
        return box + "@" + domain;
    }
}
