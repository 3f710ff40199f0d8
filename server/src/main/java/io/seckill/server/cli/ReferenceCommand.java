package io.seckill.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Meanings;
import io.seckill.model.Role;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.webhook.WebhookEvent;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The tables that the manual points to. Each entry is one line, so that {@code grep} finds the whole of it. */
@Command(
        name = "reference",
        description = "List the settings, error codes, troubles, webhook events, notices or roles.",
        synopsisSubcommandLabel = "TOPIC",
        commandListHeading = "Topics:%n")
final class ReferenceCommand {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Command(description = "The environment variables, with their defaults.")
    void settings() throws IOException {
        try (InputStream table = requireNonNull(ReferenceCommand.class.getResourceAsStream("settings.tsv"))) {
            new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .forEach(cells ->
                            print(cells[0], cells[1].isEmpty() ? cells[2] : cells[2] + " (default: " + cells[1] + ")"));
        }
    }

    @Command(description = "The codes with which the API refuses a request, and their HTTP status.")
    void errors() {
        print(ErrorCode.values(), code -> code.status() + " " + code.title());
    }

    @Command(description = "What health, the console and the alerts can report.")
    void troubles() {
        print(Trouble.Kind.values(), Trouble.Kind::sentence);
    }

    @Command(description = "What a webhook can ask for. A message's type has a dot for the first underscore.")
    void events() {
        Meanings.of(WebhookEvent.class).forEach(this::print);
    }

    @Command(description = "What is sent by mail or SMS, and when.")
    void notices() {
        Meanings.of(NoticeKind.class).forEach(this::print);
    }

    @Command(description = "What staff and API keys may do.")
    void roles() {
        Meanings.of(Role.class).forEach(this::print);
    }

    private <E extends Enum<E>> void print(E[] constants, Function<E, String> meaning) {
        Arrays.stream(constants).forEach(constant -> print(Json.name(constant), meaning.apply(constant)));
    }

    private void print(String name, String meaning) {
        spec.commandLine().getOut().printf("%-32s %s%n", name, meaning);
    }
}
