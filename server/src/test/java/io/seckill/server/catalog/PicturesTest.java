package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.client.AdminClient;
import io.seckill.model.product.Article;
import io.seckill.model.product.PictureOrder;
import io.seckill.model.product.Product;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.token.Secrets;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final String product = node.product(10);

    private static byte[] image(String format, int width, int seed) throws IOException {
        return Photos.noise(format, width, 40, seed);
    }

    private BufferedImage served(String url) throws IOException {
        byte[] bytes = node.anonymous().get(url).expect(200).body();
        assertThat(new String(bytes, ISO_8859_1)).doesNotContain(Photos.PRIVATE, "Exif", "eXIf");
        return ImageIO.read(new ByteArrayInputStream(bytes));
    }

    private static void isUpright(BufferedImage image, int width, int height) {
        assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(width, height);
        assertThat(new Color(image.getRGB(width - 2, 1)).getGreen()).isLessThan(20);
        assertThat(new Color(image.getRGB(1, height - 2)).getGreen()).isGreaterThan(235);
    }

    private Answer put(String productId, byte[] bytes) {
        return admin.send("PUT", "/api/admin/products/" + productId + "/picture", bytes);
    }

    private boolean stored(String url) {
        String name = url.substring(Pictures.PATH.length());
        return node.database().call(sql -> sql.number("SELECT COUNT(*) FROM pictures WHERE name = ?", name)) == 1;
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void aPictureShowsInItsSaleAndIsCachedForGood(String format) throws IOException {
        TestSale sale = node.sale(node.terms(1).put("productId", product));
        byte[] bytes = image(format, 60, 1);
        String url = put(product, bytes).expect(200).as(Product.class).pictureUrl();
        assertThat(sale.read().pictureUrl()).isEqualTo(url);

        Answer served = node.anonymous().get(url).expect(200);
        assertThat(served(url).getWidth()).isEqualTo(60);
        assertThat(served.header("Content-Type")).isEqualTo("image/" + format);
        assertThat(served.header("Cache-Control")).isEqualTo("public, max-age=31536000, immutable");
        node.anonymous().with("If-None-Match", served.header("ETag")).get(url).expect(304);

        AdminClient client = AdminClient.withToken(node.url(), admin.token());
        assertThat(client.products().picture(url)).isEqualTo(served.body());
    }

    @ParameterizedTest
    @CsvSource({"jpeg,4400,3300,1200,1600", "png,80,40,40,80"})
    void aPhotoIsServedUprightAndScaledWithoutItsMetadata(
            String format, int width, int height, int shownWidth, int shownHeight) throws IOException {
        String url = put(product, Photos.sideways(format, width, height, Color.RED))
                .expect(200)
                .text("pictureUrl");

        isUpright(served(url), shownWidth, shownHeight);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpeg", "png"})
    void aPictureThatWasStoredAsItCameIsStrippedUnderItsOldName(String format) throws IOException {
        byte[] photo = Photos.sideways(format, 80, 40, Color.RED);
        String name = Secrets.sha256(product).substring(0, 32) + "." + format;
        node.database().write(sql -> sql.update("INSERT INTO pictures (name, content) VALUES (?, ?)", name, photo));

        isUpright(served(Pictures.PATH + name), 40, 80);

        long left = node.database()
                .call(sql -> sql.number("SELECT INSTR(content, ?) FROM pictures WHERE name = ?", Photos.PRIVATE, name));
        assertThat(left).isZero();
    }

    @Test
    void aWebpStaysSeeThroughAndAGifLosesOnlyItsComment() throws IOException {
        byte[] halfRed = Base64.getDecoder().decode("UklGRh4AAABXRUJQVlA4TBEAAAAvB8AAEA8Q8x/zH4w+RPQ/AAA=");
        BufferedImage image = served(put(product, halfRed).expect(200).text("pictureUrl"));
        assertThat(List.of(image.getRGB(1, 1), image.getRGB(6, 1) >>> 24)).containsExactly(Color.RED.getRGB(), 0);

        byte[] gif = image("gif", 20, 8);
        byte[] comment = ("!\u00FE" + (char) Photos.PRIVATE.length() + Photos.PRIVATE + "\0").getBytes(ISO_8859_1);
        String url = put(product, Photos.inserted(gif, gif.length - 1, comment))
                .expect(200)
                .text("pictureUrl");
        assertThat(node.anonymous().get(url).body()).isEqualTo(gif);
    }

    @Test
    void anArticleHasSeveralPicturesInTheMerchantsOrder() throws IOException {
        TestSale sale = node.sale(node.terms(1).put("productId", product));
        String path = "/api/admin/articles/"
                + admin.get("/api/admin/products/" + product).text("articleId") + "/pictures";
        for (int i = 0; i < Article.MAX_PICTURES; i++) {
            admin.post(path, image("png", 5, 100 + i)).expect(200);
        }
        admin.post(path, image("png", 5, 99)).expect(ErrorCode.WRONG_STATE);
        List<String> urls = admin.post(path, image("png", 5, 100))
                .expect(200)
                .as(Article.class)
                .pictureUrls();
        List<String> kept = List.of(urls.get(3), urls.get(0));

        admin.send("PUT", path, new PictureOrder(kept)).expect(200);

        assertThat(sale.read().pictureUrls()).isEqualTo(kept);
        assertThat(urls).filteredOn(this::stored).containsExactlyInAnyOrderElementsOf(kept);
        admin.send("PUT", path, new PictureOrder(urls)).expectBadField("pictureUrls");
    }

    @Test
    void onlyWholeRasterImagesWithinTheLimitsAreTaken() throws IOException {
        put(product, "<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>".getBytes(UTF_8))
                .expect(ErrorCode.UNSUPPORTED_MEDIA_TYPE);
        put(product, new byte[0]).expect(ErrorCode.UNSUPPORTED_MEDIA_TYPE);
        put(product, "GIF89a<script>alert(1)</script>".getBytes(UTF_8)).expectBadField("body");
        for (String format : new String[] {"png", "jpeg", "gif"}) {
            byte[] whole = image(format, 200, 2);
            put(product, Arrays.copyOf(whole, whole.length / 2)).expectBadField("body");
        }
        assertThat(put(product, Photos.noise("png", 65_536, 1, 3))
                        .expectBadField("body")
                        .text("detail"))
                .contains("65535 a side");
        assertThat(put(product, "\0\0\0\30ftypheic\0\0\0\0mif1heic".getBytes(UTF_8))
                        .expect(ErrorCode.UNSUPPORTED_MEDIA_TYPE)
                        .text("detail"))
                .contains("HEIC", "Export it as JPEG");
        put(product, new byte[Picture.MAX_BYTES + 1]).expect(ErrorCode.TOO_LARGE);
        assertThat(admin.get("/api/admin/products/" + product).text("pictureUrl"))
                .isNull();
    }

    @Test
    void aPictureIsDeletedWithItsLastUse() throws IOException {
        String other = node.product(1);
        String url = put(product, image("png", 30, 4)).text("pictureUrl");
        assertThat(put(other, image("png", 30, 4)).text("pictureUrl")).isEqualTo(url);

        put(product, image("png", 30, 5)).expect(200);
        assertThat(stored(url)).isTrue();
        admin.send("DELETE", "/api/admin/products/" + other + "/picture", null).expect(200);
        assertThat(stored(url)).isFalse();
        Answer gone = node.anonymous().get(url).expect(ErrorCode.NOT_FOUND);
        assertThat(String.valueOf(gone.header("Cache-Control"))).doesNotContain("immutable");
        node.anonymous().get(Pictures.PATH + "logo.svg").expect(ErrorCode.NOT_FOUND);
    }
}
