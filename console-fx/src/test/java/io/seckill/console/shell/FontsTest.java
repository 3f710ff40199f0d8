package io.seckill.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.text.Language;
import java.util.List;
import org.junit.jupiter.api.Test;

class FontsTest {
    @Test
    void englishOnLinuxCanShowChineseNames() {
        Fonts fonts = new Fonts(List.of("DejaVu Sans", "Noto Sans", "Noto Sans CJK SC"));

        assertThat(fonts.styleFor(Language.ENGLISH)).contains("Noto Sans CJK SC");
        assertThat(fonts.nameOf(Language.CHINESE)).isEqualTo("简体中文");
    }

    @Test
    void aMachineWithNoChineseFontNamesTheLanguageInEnglish() {
        assertThat(new Fonts(List.of("DejaVu Sans")).nameOf(Language.CHINESE)).isEqualTo("Chinese");
    }
}
