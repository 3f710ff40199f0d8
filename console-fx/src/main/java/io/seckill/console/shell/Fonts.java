package io.seckill.console.shell;

import io.seckill.console.text.Language;
import java.util.List;
import javafx.scene.text.Font;

/** Picks a typeface that the machine has. */
final class Fonts {
    private static final List<String> LATIN = List.of("Segoe UI", "Inter", "Noto Sans");
    private static final List<String> CHINESE = List.of("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC");

    private Fonts() {}

    static String styleFor(Language language) {
        List<String> installed = Font.getFamilies();
        return (language == Language.CHINESE ? CHINESE : LATIN)
                .stream()
                        .filter(installed::contains)
                        .findFirst()
                        .map(family -> "-fx-font-family: \"" + family + "\";")
                        .orElse("");
    }
}
