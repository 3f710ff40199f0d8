package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class StandingTest {
    @Test
    void aPagesSumsAgreeWithALineThatIsPlayedOut() throws IOException, InterruptedException {
        Process node = new ProcessBuilder("node", "src/test/resources/io/seckill/server/storefront/standing.test.js")
                .redirectErrorStream(true)
                .start();
        String report = new String(node.getInputStream().readAllBytes(), UTF_8);
        assertThat(node.waitFor()).as(report).isZero();
    }
}
