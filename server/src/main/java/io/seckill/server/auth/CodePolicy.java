package io.seckill.server.auth;

import static java.util.Objects.requireNonNullElse;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import io.seckill.model.account.CodeSettings;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** What the merchant allows: which countries get SMS, and how many codes the shop sends. */
final class CodePolicy {
    private static final String PATH = "/api/admin/sign-in/codes";
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();

    private final StoredSetting<CodeSettings> stored;
    private final Phones phones;

    CodePolicy(Revisions revisions, Phones phones) {
        stored = new StoredSetting<>(revisions, "codes", CodeSettings.class, CodeSettings.DEFAULTS);
        this.phones = phones;
    }

    void addTo(Routes routes) {
        routes.add(Route.get(PATH, "Where sign-in codes may go, and how many")
                .answers(200, CodeSettings.class)
                .direct(call -> call.json(200, stored.get())));
        routes.add(Route.patch(PATH, "Change where sign-in codes may go, or how many")
                .access(Access.OWNER)
                .body(CodeSettings.class)
                .answers(200, CodeSettings.class)
                .blocking(call -> stored.change(now -> checked(call.bodyOver(now, CodeSettings.class)))));
    }

    private static CodeSettings checked(CodeSettings given) {
        Set<String> countries = new TreeSet<>();
        for (String typed : given.smsCountries()) {
            String country = typed.strip().toUpperCase(Locale.ROOT);
            if (!NUMBERS.getSupportedRegions().contains(country)) {
                throw Refusal.badField(
                        "smsCountries", "must be two-letter country codes such as CN or GB, not " + typed);
            }
            countries.add(country);
        }
        return new CodeSettings(List.copyOf(countries), given.mailCodesPerHour(), given.smsCodesPerHour());
    }

    List<String> smsCountries() {
        List<String> named = stored.get().smsCountries();
        String own = phones.region();
        return named.isEmpty() && own != null ? List.of(own) : named;
    }

    /** By the number's country, not its prefix: +1 is also that of islands where a message costs many times as much. */
    boolean reaches(String e164) {
        try {
            return smsCountries()
                    .contains(requireNonNullElse(NUMBERS.getRegionCodeForNumber(NUMBERS.parse(e164, null)), ""));
        } catch (NumberParseException e) {
            return false;
        }
    }

    int codesPerHour(Contact.Kind kind) {
        return switch (kind) {
            case EMAIL -> stored.get().mailCodesPerHour();
            case PHONE -> stored.get().smsCodesPerHour();
        };
    }
}
