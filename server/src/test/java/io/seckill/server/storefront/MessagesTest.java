package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import io.seckill.model.sale.SaleState;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final Pattern ENTRY = Pattern.compile("(?m)^  \"?([\\w.]+)\"?: \"(.*)\",$");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\w+}");

    private final Map<String, String> english = messages("en.js");
    private final Map<String, String> chinese = messages("zh.js");

    @Test
    void eachErrorCodeHasASentenceInBothLanguages() {
        assertThat(Arrays.stream(ErrorCode.values()).map(code -> "error." + Json.name(code)))
                .allSatisfy(key -> {
                    assertThat(english.get(key)).as("%s in en.js", key).matches("[A-Z].+\\.");
                    assertThat(chinese.get(key)).as("%s in zh.js", key).matches("\\p{IsHan}.+。");
                });
    }

    @Test
    void eachStatusStateAndReasonHasItsWords() {
        assertWorded("status.", EnumSet.allOf(OrderStatus.class));
        assertWorded("note.", EnumSet.complementOf(EnumSet.of(OrderStatus.REJECTED)));
        assertWorded("rejected.", EnumSet.allOf(RejectReason.class));
        assertWorded("phase.", EnumSet.complementOf(EnumSet.of(SaleState.DRAFT)));
    }

    @Test
    void bothLanguagesSayTheSameThings() {
        assertThat(chinese.keySet()).containsExactlyInAnyOrderElementsOf(english.keySet());
        english.forEach((key, text) ->
                assertThat(placeholders(chinese.get(key))).as(key).isEqualTo(placeholders(text)));
    }

    private void assertWorded(String prefix, EnumSet<?> constants) {
        constants.forEach(constant -> assertThat(english).containsKey(prefix + Json.name(constant)));
    }

    private static List<String> placeholders(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }

    private static Map<String, String> messages(String file) {
        return ENTRY.matcher(Assets.source(file))
                .results()
                .collect(Collectors.toMap(entry -> entry.group(1), entry -> entry.group(2)));
    }
}
