package io.seckill.console.text;

import java.util.Locale;

public enum Language {
    ENGLISH("English"),
    CHINESE("简体中文");

    private final String ownName;

    Language(String ownName) {
        this.ownName = ownName;
    }

    public static Language of(Locale locale) {
        return locale.getLanguage().equals("zh") ? CHINESE : ENGLISH;
    }

    public String ownName() {
        return ownName;
    }

    /** English follows the machine's habits for numbers and dates, so that a British user reads 2 Jan and not Jan 2. */
    Locale locale(Locale machine) {
        if (this == CHINESE) {
            return Locale.SIMPLIFIED_CHINESE;
        }
        return machine.getLanguage().equals("en") ? machine : Locale.forLanguageTag("en-" + machine.getCountry());
    }
}
