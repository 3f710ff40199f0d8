package io.seckill.console.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Role;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleState;
import io.seckill.model.simulation.Scenario;
import io.seckill.model.webhook.WebhookEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MessagesTest {
    private static final Pattern TRANSLATED = Pattern.compile("\\btr\\(\\s*\"([^\"]*)\"");

    private final Map<String, String> chinese = new HashMap<>();

    MessagesTest() {
        Messages.PACKAGES.forEach(name -> chinese.putAll(Messages.read(name, Language.CHINESE)));
    }

    static Stream<Path> packages() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/main/java/io/seckill/console"))) {
            return folders.filter(Files::isDirectory).toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("packages")
    void aPackagesChineseFileHasExactlyTheTextsOfItsCode(Path folder) throws IOException {
        Set<String> texts = new HashSet<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                TRANSLATED.matcher(Files.readString(file)).results().forEach(found -> texts.add(found.group(1)));
            }
        }
        String name = folder.getFileName().toString();
        assertThat(Messages.read(name, Language.CHINESE).keySet().stream().filter(Messages.SHARED.negate()))
                .containsExactlyInAnyOrderElementsOf(texts);
        if (!texts.isEmpty()) {
            assertThat(Messages.PACKAGES).contains(name);
        }
    }

    @Test
    void everyTranslationTakesTheArgumentsOfItsOriginal() {
        assertThat(chinese)
                .allSatisfy((english, translation) ->
                        assertThat(translation.split("%(\\d\\$)?s", -1)).hasSameSizeAs(english.split("%s", -1)));
    }

    @Test
    void everyStateThatTheServerReportsHasAChineseName() {
        Stream.of(
                        ErrorCode.class,
                        SaleState.class,
                        OrderStatus.class,
                        PaymentState.class,
                        OwedReason.class,
                        RejectReason.class,
                        WebhookEvent.class,
                        Scenario.class,
                        Pipeline.class,
                        Role.class)
                .flatMap(type ->
                        Stream.of(type.getEnumConstants()).map(constant -> type.getSimpleName() + "." + constant))
                .forEach(key -> assertThat(chinese).containsKey(key));
    }
}
