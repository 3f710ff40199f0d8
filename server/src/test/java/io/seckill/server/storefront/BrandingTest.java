package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.shop.Palette;
import io.seckill.model.shop.Shop;
import io.seckill.model.shop.ShopPage;
import io.seckill.model.shop.ShopPageEdit;
import io.seckill.model.shop.ShopPageName;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.vertx.core.json.JsonObject;
import java.awt.Color;
import java.awt.color.ColorSpace;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The merchant's colour and own pages. */
class BrandingTest {
    private static final String TERMS = "/api/shop/pages/terms";

    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final Api anyone = node.anonymous();

    @Test
    void anOrderAcceptedTheTermsThatWereInForceWhenItWasMade() {
        ShopPage first = publish("No refunds.");
        assertThat(publish("No refunds.")).isEqualTo(first);
        ShopPage second = publish("Refunds within 14 days.");
        assertThat(anyone.get(TERMS).as(ShopPage.class)).isEqualTo(second);
        assertThat(anyone.get("/api/shop").as(Shop.class).pages()).contains(ShopPageName.TERMS);
        ShopPage removal = publish(null);

        assertThat(termsAt(first.publishedAt().minusMillis(1))).isNull();
        assertThat(termsAt(second.publishedAt().minusMillis(1))).isEqualTo(first.version());
        assertThat(termsAt(second.publishedAt())).isEqualTo(first.version() + 1);
        assertThat(termsAt(removal.publishedAt())).isNull();
        assertThat(anyone.get(TERMS + "?at=" + first.publishedAt()).as(ShopPage.class))
                .isEqualTo(first);
        assertThat(anyone.get(TERMS + "?version=" + second.version()).as(ShopPage.class))
                .isEqualTo(second);
        anyone.get(TERMS).expect(ErrorCode.NOT_FOUND);
        assertThat(anyone.get("/api/shop").as(Shop.class).pages()).doesNotContain(ShopPageName.TERMS);
        assertThat(admin.get("/api/admin/shop/pages/terms/versions?limit=2&cursor=" + removal.version())
                        .page(ShopPage.class)
                        .items())
                .containsExactly(second, first);
    }

    @Test
    void badInputIsRefusedByName() {
        admin.send("PATCH", "/api/admin/shop", JsonObject.of("colour", "red;position:fixed"))
                .expectBadField("colour");
        admin.send(
                        "PUT",
                        "/api/admin/shop/pages/returns",
                        new ShopPageEdit("a".repeat(ShopPageEdit.MAX_LENGTH + 1), null))
                .expectBadField("english");
        admin.send("PUT", "/api/admin/shop/pages/blog", new ShopPageEdit("Hello", null))
                .expect(ErrorCode.NOT_FOUND);
        anyone.get(TERMS + "?at=yesterday").expectBadField("at");
    }

    @Test
    void aRenameKeepsTheColourAndANullTakesItAway() {
        String name = anyone.get("/api/shop").text("name");
        admin.send("PATCH", "/api/admin/shop", JsonObject.of("colour", "#1A5FB4"))
                .expect(200);
        admin.send("PATCH", "/api/admin/shop", JsonObject.of("name", name)).expect(200);
        assertThat(anyone.get("/api/shop").text("colour")).isEqualTo("#1a5fb4");
        admin.send("PATCH", "/api/admin/shop", new JsonObject().putNull("colour"))
                .expect(200);
        assertThat(anyone.get("/api/shop").as(Shop.class).palette()).isNull();
    }

    @Test
    void textIsReadableInAnyColour() {
        new Random(20).ints(2000, 0, 1 << 24).mapToObj("#%06x"::formatted).forEach(colour -> {
            Palette palette = Colours.paletteOf(colour);
            assertThat(contrast(palette.onColour(), colour)).as(colour).isGreaterThan(4.48);
            assertThat(contrast(palette.onLight(), "#f5f5f7")).as(colour).isGreaterThan(4.5);
            assertThat(contrast(palette.onDark(), "#282b32")).as(colour).isGreaterThan(4.5);
        });
    }

    private ShopPage publish(String text) {
        ShopPage page = admin.send("PUT", "/api/admin/shop/pages/terms", new ShopPageEdit(text, null))
                .expect(200)
                .as(ShopPage.class);
        Eventually.get(() -> node.parts().clock().instant(), page.publishedAt().plusMillis(2)::isBefore);
        return page;
    }

    private Integer termsAt(Instant time) {
        return node.database().call(sql -> ShopPages.termsVersionAt(sql, time));
    }

    private static double contrast(String one, String other) {
        double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return Math.max(ratio, 1 / ratio);
    }

    /** By the JDK's own conversion, which is as exact as 16 bits are. */
    private static double luminance(String colour) {
        float[] linear =
                Color.decode(colour).getColorComponents(ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB), null);
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    }
}
