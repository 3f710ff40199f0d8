package io.seckill.model.account;

import java.net.IDN;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads email addresses as people type them, into the one spelling under which each is stored. */
public final class EmailAddress {
    public static final int MAX_LENGTH = 254;

    private static final int MAX_LOCAL_LENGTH = 64;
    private static final Pattern LOCAL = Pattern.compile("[\\w!#$%&'*+/=?^`{|}~-]++(\\.[\\w!#$%&'*+/=?^`{|}~-]++)*+");
    private static final Pattern DOMAIN = Pattern.compile("([a-z0-9-]++\\.)++[a-z][a-z0-9-]++");

    private EmailAddress() {}

    /** In ASCII and lower case, with no spaces around it. Empty for anything but one plain address. */
    public static Optional<String> read(String typed) {
        // A Chinese keyboard may give full-width letters and signs.
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
        int at = text.indexOf('@');
        if (at < 1 || at > MAX_LOCAL_LENGTH || text.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        String local = text.substring(0, at);
        return domain(text.substring(at + 1))
                .filter(_ -> LOCAL.matcher(local).matches())
                .map(domain -> local + "@" + domain)
                .filter(address -> address.length() <= MAX_LENGTH);
    }

    private static Optional<String> domain(String typed) {
        try {
            return Optional.of(IDN.toASCII(typed, IDN.USE_STD3_ASCII_RULES)).filter(DOMAIN.asMatchPredicate());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
