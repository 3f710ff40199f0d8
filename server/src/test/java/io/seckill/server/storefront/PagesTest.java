package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aayushatharva.brotli4j.decoder.Decoder;
import io.seckill.model.shop.ServerTime;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PagesTest {
    private final Api anyone = TestNode.shared().anonymous();

    static Set<String> pages() {
        return Pages.SCRIPTS.keySet();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aPageRevalidatesAndAllThatItNamesIsImmutable(String path) {
        Answer page = anyone.get(path).expect(200);
        assertThat(page.header("Cache-Control")).isEqualTo("no-cache");
        assertThat(page.headers().allValues("Content-Security-Policy"))
                .singleElement()
                .asString()
                .startsWith("default-src 'none'; script-src 'self';")
                .doesNotContain("unsafe", "http", "*");
        anyone.with("If-None-Match", page.header("ETag")).get(path).expect(304);

        assertThat(Pattern.compile("(?:src|href)=\"(?!data:)([^\"]+)")
                        .matcher(page.text())
                        .results()
                        .map(match -> match.group(1)))
                .hasSize(2)
                .allSatisfy(address -> {
                    assertThat(address).matches("/assets/[\\w-]+\\.[0-9a-f]{16}\\.\\w+");
                    assertThat(anyone.get(address).expect(200).header("Cache-Control"))
                            .isEqualTo("public, max-age=31536000, immutable");
                });
    }

    @ParameterizedTest
    @CsvSource({
        "gzip, gzip",
        "'gzip, deflate, br, zstd', br",
        "'br;q=0, GZIP;q=0.5', gzip",
        "'gzip;q=0, br', br",
        "gzip; q=0.0,",
        "zstd,"
    })
    void aClientGetsTheSmallestEncodingThatItTakes(String accepted, String encoding) throws IOException {
        Answer answer = anyone.with("Accept-Encoding", accepted).get("/");
        byte[] content = switch (encoding) {
            case "gzip" -> new GZIPInputStream(new ByteArrayInputStream(answer.body())).readAllBytes();
            case "br" -> Decoder.decompress(answer.body()).getDecompressedData();
            case null, default -> answer.body();
        };
        assertThat(content).isEqualTo(anyone.get("/").body());
        assertThat(answer.header("Content-Encoding")).isEqualTo(encoding);
        assertThat(answer.headers().allValues("Vary")).anyMatch("accept-encoding"::equalsIgnoreCase);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "export let count = 0; | export let count",
                "import * as all from \"./b.js\"; | import * as all",
                "const answer = await fetch(path); | await fetch",
                "import { b } from \"./a.js\"; | imports itself"
            })
    void aModuleThatBundlingWouldChangeIsRefused(String source, String named) {
        assertThatThrownBy(() -> Bundle.of(Set.of("a.js"), _ -> source)).hasMessageContainingAll("a.js", named);
    }

    @Test
    void aHashThatIsNotThisVersionsIsNotFoundAndNotKept() {
        Answer answer = anyone.get("/assets/all.0000000000000000.js").expect(404);
        assertThat(String.valueOf(answer.header("Cache-Control"))).doesNotContain("immutable");
    }

    @Test
    void theTimeIsTheServersAndIsNeverCached() {
        Instant before = anyone.node().parts().clock().instant();
        Answer answer = anyone.get("/api/time").expect(200);
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
        assertThat(answer.as(ServerTime.class).now()).isBetween(before.minusSeconds(1), before.plusSeconds(90));
    }
}
