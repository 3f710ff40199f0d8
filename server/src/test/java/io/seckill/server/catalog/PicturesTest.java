package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.client.AdminClient;
import io.seckill.model.product.Product;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final String product = node.product(10);

    private static byte[] image(String format, int width, int seed) throws IOException {
        BufferedImage image = new BufferedImage(width, 40, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, 40, new Random(seed).ints(width * 40L).toArray(), 0, width);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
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
        assertThat(served.body()).isEqualTo(bytes);
        assertThat(served.header("Content-Type")).isEqualTo("image/" + format);
        assertThat(served.header("Cache-Control")).isEqualTo("public, max-age=31536000, immutable");
        node.anonymous().with("If-None-Match", served.header("ETag")).get(url).expect(304);

        AdminClient client = AdminClient.withToken(node.url(), admin.token());
        assertThat(client.products().picture(url)).isEqualTo(bytes);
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
        assertThat(put(product, image("jpeg", 6001, 3)).expectBadField("body").text("detail"))
                .contains("6000 pixels");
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
