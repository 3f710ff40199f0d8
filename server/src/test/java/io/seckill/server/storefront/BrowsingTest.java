package io.seckill.server.storefront;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ShopApi;
import io.seckill.model.shop.ShopEdit;
import io.seckill.server.fixture.TestSale;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class BrowsingTest extends InBrowser {
    private static final int BUDGET_BYTES = 50_000;

    @Test
    void theSalePageLoadsUnderFiftyKilobytes() {
        Visitor visitor = visitor().at(node.sale(5)).sees("5 left");
        Number transferred = (Number) visitor.page.evaluate(
                "performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)");
        System.out.println("The sale page loads " + transferred + " bytes");
        assertThat(transferred.intValue()).isBetween(10_000, BUDGET_BYTES);
    }

    @Test
    void salesAreListedByTimeSlotOnTheShoppersWallClock() {
        Instant evening = LocalDate.now(ZoneId.of("Asia/Shanghai"))
                .plusDays(3)
                .atTime(20, 17)
                .atZone(ZoneId.of("Europe/Berlin"))
                .toInstant();
        for (String name : new String[] {"Teapot", "Toaster"}) {
            node.sale(node.terms(5)
                    .put("productId", product(name, "EUR"))
                    .put("startsAt", evening.toString())
                    .put("endsAt", evening.plusSeconds(600).toString()));
        }
        Visitor visitor = visitor();
        visitor.page.navigate("/");
        // Not by its time, which another test's sale has when the suite runs at that hour.
        Locator slot = visitor.page.locator(".slot:has(h3:text-is('Toaster'))");
        assertThat(slot.locator("h2")).containsText("20:17");
        assertThat(slot.locator("h3")).hasCount(2);
        assertThat(slot.locator(".price").first()).hasText("€10Usual price: €50");
        visitor.link("Toaster").click();
        visitor.seesHeading("Toaster").sees("Starts in");
    }

    @Test
    void pricesHaveTheDecimalsOfTheirCurrency() {
        Visitor visitor = visitor();
        for (String[] expected : new String[][] {{"JPY", "1,234"}, {"HUF", "12.34"}, {"IQD", "1.234"}}) {
            visitor.at(node.sale(
                    node.terms(1).put("productId", product("Lamp", expected[0])).put("priceMinor", 1234)));
            assertThat(visitor.page.locator(".price strong")).containsText(expected[1]);
        }
    }

    @Test
    void theLanguageFollowsTheBrowserUntilTheShopperChooses() {
        TestSale sale = node.sale(5);
        Visitor visitor = visitor(node, "zh-CN").at(sale).sees("仅剩 5 件");
        assertThat(visitor.page.locator("html")).hasAttribute("lang", "zh-CN");
        visitor.press("English").sees("5 left");
        visitor.page.navigate("/sale.html?id=unknown");
        visitor.sees("We could not find that.");
    }

    @Test
    void theShopsNameAndLogoComeFromItsSettings() throws IOException {
        ByteArrayOutputStream logo = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(24, 24, BufferedImage.TYPE_INT_RGB), "png", logo);
        ShopApi shop = AdminClient.withToken(node.url(), node.admin().token()).shop();
        String logoUrl = shop.setLogo(logo.toByteArray()).logoUrl();
        assertThat(shop.edit(new ShopEdit("<i>Tea & Co</i>", null)).logoUrl()).isEqualTo(logoUrl);

        Visitor visitor = visitor();
        visitor.page.navigate("/");
        assertThat(visitor.page).hasTitle("Flash sales · <i>Tea & Co</i>");
        assertThat(visitor.link("<i>Tea & Co</i>").locator("img")).hasJSProperty("naturalWidth", 24);

        assertThat(shop.removeLogo()).isEqualTo(shop.get());
        assertThat(shop.get().logoUrl()).isNull();
        node.admin()
                .send("PUT", "/api/admin/shop/logo", "<svg onload='alert(1)'/>")
                .expect(415);
    }
}
