package io.seckill.console.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Language;
import io.seckill.console.text.Messages;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParsersTest {
    @BeforeEach
    void speakEnglish() {
        Messages.use(Language.ENGLISH);
    }

    @ParameterizedTest
    @CsvSource({
        "12.5, EUR, 1250",
        "0, EUR, 0",
        "1299, JPY, 1299",
        "1.005, KWD, 1005",
        "１２．５０, CNY, 1250",
        "19.99, USD, 1999"
    })
    void readsMoneyAsMinorUnits(String typed, String currency, long minor) {
        assertThat(Parsers.money(typed, currency)).isEqualTo(minor);
        assertThat(Parsers.money(Formats.amount(minor, currency), currency)).isEqualTo(minor);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,299", "1.299", "1,299.00", "-1", "1e3", "€5", "1000000000.01", "99999999999999999999"})
    void refusesMoneyThatIsAmbiguousOrOutOfRange(String typed) {
        assertThatThrownBy(() -> Parsers.money(typed, "EUR")).isInstanceOf(Invalid.class);
    }

    @Test
    void refusesADayThatTheMonthDoesNotHave() {
        assertThat(Parsers.date("2036/2/29")).isEqualTo(LocalDate.of(2036, 2, 29));
        assertThatThrownBy(() -> Parsers.date("2037-02-29")).isInstanceOf(Invalid.class);
    }
}
