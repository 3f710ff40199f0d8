package io.seckill.server.zone;

import io.seckill.model.zone.CountryCodes;
import io.seckill.server.platform.Refusal;
import java.util.Locale;

/** Checks a request's country. */
public final class Countries {

    private Countries() {}

    /** The code in capitals, or a refusal that names the field. */
    public static String require(String field, String typed) {
        String code = typed.toUpperCase(Locale.ROOT);
        if (!CountryCodes.ALL.contains(code)) {
            throw Refusal.badField(field, "must be an ISO 3166 code, such as CN, US or GB");
        }
        return code;
    }
}
