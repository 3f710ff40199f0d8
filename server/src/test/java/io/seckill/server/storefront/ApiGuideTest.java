package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the guide's {@code sh} blocks as one script, which must print its {@code text} blocks. */
class ApiGuideTest {
    private static final Path GUIDE = Path.of("..", "docs", "api.md");

    @TempDir
    Path folder;

    @Test
    void theGuidesCommandsPrintWhatItShowsAndRecogniseARealWebhook() throws Exception {
        try (MerchantSite site = new MerchantSite();
                TestNode node = TestNode.start(site.settings())) {
            Map<String, String> variables = new HashMap<>(site.settings());
            variables.put("SECKILL_URL", node.url().toString());
            variables.put("SECKILL_ADMIN_PASSWORD", node.environment().get("SECKILL_ADMIN_PASSWORD"));
            variables.put("HOOK_URL", site.url() + "/hooks");
            String keepSession = "{ declare -f; declare -p HOOK_SECRET; } >session\n";
            assertThat(bash(blocks("sh") + keepSession, variables)).isEqualTo(blocks("text"));

            MerchantSite.Post paid = site.received("order.paid", "1 Example Street");
            String check = "source session; genuine \"$@\" && echo yes; genuine \"$1\" \"$2\" \"$3\" '{}' || echo no";
            assertThat(bash(
                            check,
                            Map.of(),
                            paid.headers().getFirst("webhook-id"),
                            paid.headers().getFirst("webhook-timestamp"),
                            paid.headers().getFirst("webhook-signature"),
                            paid.body()))
                    .isEqualTo("yes\nno\n");
        }
    }

    private static String blocks(String language) throws IOException {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(Files.readString(GUIDE))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    private String bash(String script, Map<String, String> variables, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("bash", "-euo", "pipefail", "-c", script, "guide"));
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(variables);
        builder.environment().put("no_proxy", "127.0.0.1");
        Process shell = builder.start();
        try {
            assertThat(shell.waitFor(3, TimeUnit.MINUTES)).isTrue();
            assertThat(shell.exitValue()).as(Files.readString(output)).isZero();
            return Files.readString(output);
        } finally {
            shell.destroyForcibly();
        }
    }
}
