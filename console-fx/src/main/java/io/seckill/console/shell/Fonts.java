package io.seckill.console.shell;

import io.seckill.console.text.Language;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.text.Font;

/** Picks a typeface that the machine has. */
record Fonts(List<String> installed) {
    /**
     * JavaFX on Linux takes missing glyphs only from TrueType fonts, which this is not. So English uses it too, or a
     * product's Chinese name would be boxes.
     */
    private static final String LINUX_CHINESE = "Noto Sans CJK SC";

    private static final List<String> LATIN = List.of("Segoe UI", LINUX_CHINESE, "Inter", "Noto Sans");
    private static final List<String> CHINESE =
            List.of("Microsoft YaHei UI", "PingFang SC", LINUX_CHINESE, "WenQuanYi Micro Hei");

    static Fonts ofThisMachine() {
        return new Fonts(Font.getFamilies());
    }

    String styleFor(Language language) {
        return familyFor(language)
                .map(family -> "-fx-font-family: \"" + family + "\";")
                .orElse("");
    }

    /** In the language itself, unless the machine may be unable to draw that. */
    String nameOf(Language language) {
        return language == Language.CHINESE && familyFor(language).isEmpty()
                ? Locale.CHINESE.getDisplayLanguage(Locale.ENGLISH)
                : language.ownName();
    }

    private Optional<String> familyFor(Language language) {
        return (language == Language.CHINESE ? CHINESE : LATIN)
                .stream().filter(installed::contains).findFirst();
    }
}
