package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import io.seckill.model.payment.PayWith;
import io.seckill.model.sale.SaleState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** That the scripts name only texts and states that exist is checked by {@code tsc}. */
class MessagesTest {
    private static final Path FOLDER = Path.of("src/main/resources/io/seckill/server/storefront");
    private static final Pattern WORDING = Pattern.compile("(?m)^ +\"?([\\w.]+)\"?: \\[\"(.*)\", \"(.*)\"],$");
    private static final Pattern STATE = Pattern.compile("(?ms)^  (\\w+): \\{$(.*?)^  },$");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\w+}");
    private static final String ENGLISH_SENTENCE = "[A-Z].+[.]";
    private static final String CHINESE_SENTENCE = "\\p{IsHan}.+。";

    private record Wording(String key, String english, String chinese) {}

    private final List<Wording> all;

    MessagesTest() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            all = files.map(file -> FOLDER.relativize(file).toString())
                    .filter(name -> name.endsWith(".js") && !name.startsWith(Bundle.VENDOR))
                    .flatMap(name -> wordings(Assets.source(name)).stream())
                    .toList();
        }
    }

    @Test
    void eachErrorCodeHasASentenceInBothLanguages() {
        assertThat(ErrorCode.values()).allSatisfy(code -> assertSentence(all, "error." + Json.name(code)));
    }

    @Test
    void eachStateOfASaleOrAnOrderHasItsTitleSentenceAndActions() {
        Map<String, String> states = STATE.matcher(Assets.source("order/states.js"))
                .results()
                .collect(Collectors.toMap(state -> state.group(1), state -> state.group(2)));
        assertThat(states.keySet())
                .containsAll(keys("", EnumSet.complementOf(EnumSet.of(OrderStatus.REJECTED))))
                .containsAll(keys("rejected_", EnumSet.allOf(RejectReason.class)))
                .containsAll(keys("sale_", EnumSet.complementOf(EnumSet.of(SaleState.DRAFT))));
        assertThat(states.values()).allSatisfy(state -> {
            assertThat(wordings(state)).extracting(Wording::key).containsExactly("title", "note");
            assertSentence(wordings(state), "note");
            assertThat(state).contains("actions: [");
        });
    }

    @Test
    void eachWayToPayHasItsButton() {
        assertThat(all).extracting(Wording::key).containsAll(keys("pay.", EnumSet.allOf(PayWith.class)));
    }

    @Test
    void bothLanguagesSayTheSameThings() {
        assertThat(all).allSatisfy(wording -> {
            assertThat(wording.chinese).containsPattern("\\p{IsHan}");
            assertThat(placeholders(wording.chinese)).isEqualTo(placeholders(wording.english));
        });
    }

    private static void assertSentence(List<Wording> wordings, String key) {
        assertThat(wordings.stream().filter(each -> each.key.equals(key)))
                .as(key)
                .singleElement()
                .satisfies(wording -> {
                    assertThat(wording.english).matches(ENGLISH_SENTENCE);
                    assertThat(wording.chinese).matches(CHINESE_SENTENCE);
                });
    }

    private static List<String> keys(String prefix, EnumSet<?> constants) {
        return constants.stream().map(constant -> prefix + Json.name(constant)).toList();
    }

    private static List<String> placeholders(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }

    private static List<Wording> wordings(String source) {
        return WORDING.matcher(source)
                .results()
                .filter(entry -> !entry.group(1).equals("actions"))
                .map(entry -> new Wording(entry.group(1), entry.group(2), entry.group(3)))
                .toList();
    }
}
