package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aayushatharva.brotli4j.decoder.Decoder;
import io.seckill.model.ErrorCode;
import io.seckill.model.client.AdminClient;
import io.seckill.model.shop.ServerTime;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PagesTest {
    private final Api anyone = TestNode.shared().anonymous();

    static List<String> pages() {
        return Pages.PATHS;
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
        assertThatThrownBy(() -> new Bundle("a.js", _ -> source)).hasMessageContainingAll("a.js", named);
    }

    @Test
    void bundlingDropsSpacesOnlyOutsideLiterals() {
        String source = """
                const a = f(1, "x, \\" = (y)", b - -c);
                const d = g(`p, ${q ? "r = s" : t}`);
                const e = h(/ = "/, 'u, v');
                """;
        assertThat(new Bundle("a.js", _ -> source).script())
                .contains(
                        "const a=f(1,\"x, \\\" = (y)\",b - -c);",
                        "const d=g(`p, ${q ? \"r = s\" : t}`);",
                        "const e=h(/ = \"/, 'u, v');");
    }

    @Test
    void aSharedLinkShowsTheArticleAndItsNameStaysText() {
        TestNode node = anyone.node();
        JsonObject product = JsonObject.of("sku", "SKU-" + UUID.randomUUID(), "name", "12\" </title> $1 & Co")
                .mergeIn(JsonObject.of("priceMinor", 5000, "currency", "JPY", "stock", 5));
        String productId =
                node.admin().post("/api/admin/products", product).expect(201).text("id");
        String pictureUrl = AdminClient.withToken(node.url(), node.admin().token())
                .products()
                .setPicture(productId, InBrowser.picture(0x336699))
                .pictureUrl();
        TestSale sale =
                node.sale(node.terms(1).put("productId", productId).put("access", JsonObject.of("unlisted", true)));

        assertThat(anyone.get("/sale.html?utm=chat&id=" + sale.id()).text())
                .contains("<meta property=\"og:title\" content=\"12&quot; &lt;/title&gt; $1 &amp; Co · ¥1,000\">")
                .contains("<meta property=\"og:image\" content=\"" + node.url() + pictureUrl + "\">", "noindex");
        assertThat(anyone.get("/sale.html?id=unknown").body())
                .isEqualTo(anyone.get("/").body());
    }

    @Test
    void anUnknownAddressIsAPageForABrowserAndAProblemForAProgram() {
        Api browser = anyone.with("Accept", "text/html,*/*");
        assertThat(browser.get("/old/link").expect(404).header("Content-Type")).startsWith("text/html");
        browser.get("/api/nothing").expect(ErrorCode.NOT_FOUND);
        anyone.get("/old/link").expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void aHashThatIsNotThisVersionsIsNotFoundAndNotKept() {
        Answer answer = anyone.get("/assets/main.0000000000000000.js").expect(404);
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
