package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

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

        assertThat(Pattern.compile("(?:src|href)=\"([^\"]+)")
                        .matcher(page.text())
                        .results()
                        .map(match -> match.group(1)))
                .hasSizeGreaterThan(5)
                .allSatisfy(address -> {
                    assertThat(address).matches("/assets/[\\w-]+\\.[0-9a-f]{16}\\.\\w+");
                    assertThat(anyone.get(address).expect(200).header("Cache-Control"))
                            .isEqualTo("public, max-age=31536000, immutable");
                });
    }

    @ParameterizedTest
    @CsvSource({"gzip, true", "'br, GZIP;q=0.5', true", "'gzip;q=0, br', false", "gzip; q=0.0, false", "br, false"})
    void onlyAClientThatTakesGzipGetsIt(String accepted, boolean compressed) throws IOException {
        Answer answer = anyone.with("Accept-Encoding", accepted).get("/");
        byte[] content = compressed
                ? new GZIPInputStream(new ByteArrayInputStream(answer.body())).readAllBytes()
                : answer.body();
        assertThat(content).isEqualTo(anyone.get("/").body());
        assertThat(answer.header("Content-Encoding")).isEqualTo(compressed ? "gzip" : null);
        assertThat(answer.headers().allValues("Vary")).anyMatch("accept-encoding"::equalsIgnoreCase);
    }

    @Test
    void aHashThatIsNotThisVersionsIsNotFoundAndNotKept() {
        Answer answer = anyone.get("/assets/sale.0000000000000000.js").expect(404);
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
