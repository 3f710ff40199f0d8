package io.seckill.model.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EmailAddressTest {
    @Test
    void everySpellingOfAnAddressIsOne() {
        assertThat(List.of(
                        "ann@example.com",
                        " Ann@Example.COM\t",
                        "\u00a0ann@example.com\u3000",
                        "ａｎｎ＠ｅｘａｍｐｌｅ．ｃｏｍ",
                        "ann@example。com"))
                .allSatisfy(typed -> assertThat(EmailAddress.read(typed)).contains("ann@example.com"));
        assertThat(EmailAddress.read("O'Neil+shop@Bücher.example")).contains("o'neil+shop@xn--bcher-kva.example");
    }

    @Test
    void onlyOnePlainAddressIsTaken() {
        assertThat(List.of(
                        "",
                        "ann",
                        "@example.com",
                        "ann@",
                        "ann@localhost",
                        "ann@127.0.0.1",
                        "ann@[::1]",
                        "a..n@example.com",
                        "an n@example.com",
                        "ann@example.com,bob@example.com",
                        "Ann <ann@example.com>",
                        "ann@example.com\r\nBcc: bob@example.com",
                        "ann@example.com.",
                        "安@example.com",
                        "a".repeat(65) + "@example.com",
                        "ann@" + "a.".repeat(130) + "com"))
                .allSatisfy(typed -> assertThat(EmailAddress.read(typed)).isEmpty());
    }
}
