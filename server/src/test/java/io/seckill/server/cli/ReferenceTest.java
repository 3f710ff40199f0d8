package io.seckill.server.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.webhook.WebhookEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    private static final Pattern VARIABLE = Pattern.compile("\"(SECKILL_[A-Z_]+)");
    private static final Pattern WITH_DEFAULT = Pattern.compile("number\\(\"(SECKILL_\\w+)\", ([\\d_]+),");

    @Test
    void theSettingsAreThoseThatTheProgramsReadWithTheirDefaults() throws IOException {
        String sources = sources();
        Set<String> read = new TreeSet<>(List.of("JAVA_OPTS", "JAVA_HOME"));
        VARIABLE.matcher(sources).results().forEach(found -> read.add(found.group(1)));
        Arrays.stream(ProviderName.values()).forEach(name -> read.add("SECKILL_" + name + "_API_URL"));

        Map<String, String> listed = entries("settings");

        assertThat(listed.keySet()).as("the lines of cli/settings.tsv").hasSameElementsAs(read);
        assertThat(WITH_DEFAULT.matcher(sources).results())
                .isNotEmpty()
                .allSatisfy(found -> assertThat(listed.get(found.group(1)))
                        .containsPattern("\\(default: " + found.group(2).replace("_", "") + "[;)]"));
    }

    @Test
    void everyConstantOfATopicHasItsLine() {
        Map.<String, Enum<?>[]>of(
                        "errors", ErrorCode.values(),
                        "troubles", Trouble.Kind.values(),
                        "events", WebhookEvent.values(),
                        "notices", NoticeKind.values(),
                        "roles", Role.values())
                .forEach((topic, constants) -> assertThat(entries(topic))
                        .as(topic)
                        .containsOnlyKeys(
                                Arrays.stream(constants).map(Json::name).toList()));
        assertThat(entries("errors")).containsEntry("sold_out", "409 Sold out");
    }

    @Test
    void withoutATopicItNamesThem() {
        CommandRun run = CommandRun.of("reference");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).contains("settings", "errors", "troubles", "events", "notices", "roles");
    }

    private static Map<String, String> entries(String topic) {
        CommandRun run = CommandRun.of("reference", topic);
        assertThat(run.exitCode()).isZero();
        return run.output()
                .lines()
                .map(line -> line.split(" +", 2))
                .collect(toMap(cells -> cells[0], cells -> cells[1]));
    }

    private static String sources() throws IOException {
        StringBuilder text = new StringBuilder();
        for (String module : List.of("server", "db", "load-sim", "console-fx")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    text.append(Files.readString(file));
                }
            }
        }
        return text.toString();
    }
}
