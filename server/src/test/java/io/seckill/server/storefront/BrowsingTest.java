package io.seckill.server.storefront;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.client.ShopApi;
import io.seckill.model.product.Article;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.VariantEdit;
import io.seckill.model.shop.ShopEdit;
import io.seckill.model.shop.ShopPageEdit;
import io.seckill.model.shop.ShopPageName;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Slow
class BrowsingTest extends InBrowser {
    /** What a first visit cost before the storefront had payments, codes and an address book. */
    private static final int BUDGET_BYTES = 25_700;

    @Test
    void aFirstVisitAsksForThreeFilesWithinItsBudget() {
        cache("bypass");
        shopper.at(node.sale(5)).sees("5 left");
        cache("default");
        List<Wire.Passed> visit = List.copyOf(wire.passed);
        int bytes = visit.stream().collect(toMap(Wire.Passed::uri, Wire.Passed::bytes, Math::max)).values().stream()
                .mapToInt(each -> each)
                .sum();
        System.out.println("The sale page loads " + bytes + " bytes: " + visit);
        assertThat(visit).filteredOn(each -> !each.uri().startsWith("/api/")).hasSize(3);
        assertThat(bytes).isBetween(10_000, BUDGET_BYTES);
    }

    @Test
    void salesAreListedByTimeSlotOnTheShoppersWallClockWithTheDecimalsOfTheirCurrency() {
        Instant evening = LocalDate.now(ZoneId.of("Asia/Shanghai"))
                .plusDays(3)
                .atTime(20, 17)
                .atZone(ZoneId.of("Europe/Berlin"))
                .toInstant();
        Map<String, String> prices = Map.of("JPY", "1,234", "HUF", "12.34", "IQD", "1.234");
        prices.forEach((currency, _) -> node.sale(node.terms(5)
                .put("productId", product("Lamp in " + currency, currency))
                .put("priceMinor", 1234)
                .put("startsAt", evening.toString())
                .put("endsAt", evening.plusSeconds(600).toString())));
        shopper.opens("/");
        prices.forEach((currency, price) -> shopper.finds(
                "probe.named('h3', %s)?.closest('.card').textContent.includes(%s)", "Lamp in " + currency, price));
        shopper.finds("probe.named('h3', 'Lamp in JPY').closest('.slot').textContent.startsWith('20:17')")
                .findsItSound("home");
        shopper.press("−75%Lamp in HUF").seesHeading("Lamp in HUF").sees("Starts in");
    }

    @Test
    void anArticleHasItsPicturesColoursAndSizes() {
        List<VariantEdit> variants = Stream.of("S Sand", "M Sand", "S Navy", "M Navy")
                .map(each -> VariantEdit.fresh("SKU-" + Ids.next(), each.split(" ")[0], each.split(" ")[1], 5000, 9))
                .toList();
        Article shirt = merchant().products().create(new NewArticle("Linen shirt", "Washed linen.", "EUR", variants));
        merchant().products().addPicture(shirt.id(), picture(0xc2b280));
        String navy = merchant()
                .products()
                .addPicture(shirt.id(), picture(0x1b2a49))
                .pictureUrls()
                .getLast();
        JsonObject terms = node.terms(2);
        List<TestSale> sales = campaign(new JsonArray(shirt.variants().stream()
                .map(each -> terms.copy().put("productId", each.id()))
                .toList()));
        signIn();

        shopper.at(sales.getFirst()).press("Next picture").sees("2 / 2");
        shopper.finds("document.querySelector('.picture img').src.endsWith(%s)", navy);
        shopper.press("M")
                .press("Navy")
                .findsItSound("article")
                .press("Buy now · M / Navy")
                .seesFact("Item", "Linen shirt · M / Navy");
    }

    @Test
    void theMerchantsLookAndPagesAreShownInTheShoppersLanguageAndStayText() {
        String name = "<i>茶与咖啡</i> Tea & Coffee Merchants of Some Renown";
        ShopApi shop = merchant().shop();
        shop.setLogo(picture(0x1a5fb4));
        shop.edit(new ShopEdit(name, "#f6d32d"));
        shop.publish(
                ShopPageName.TERMS,
                new ShopPageEdit("# <b>Orders</b>\n- One each\n\nWrite to help@example.com.", "# 订单\n- 每人一件\n- 售完即止"));
        try {
            TestSale sale = node.sale(node.terms(5)
                    .put("productId", product("超长的商品名称".repeat(6) + "Unbreakable".repeat(4), "CNY")));
            signIn();
            shopper.withScript("Object.defineProperty(navigator, 'languages', { value: ['zh-CN'] })");
            shopper.at(sale)
                    .sees("仅剩 5 件")
                    .sees(name)
                    .finds("document.querySelector('.brand img').naturalWidth === 24");
            shopper.finds("getComputedStyle(document.querySelector('#buy')).backgroundColor === 'rgb(246, 211, 45)'");
            shopper.press("立即抢购").seesButton("去付款").findsItSound("held-chinese");

            shop.publish(ShopPageName.TERMS, new ShopPageEdit("Later terms", "新条款"));
            shopper.press("销售条款").seesHeading("订单").findsItSound("terms-chinese");
            shopper.press("English")
                    .seesHeading("<b>Orders</b>")
                    .finds("document.querySelector('[href=\"mailto:help@example.com\"]')");
            shopper.opens("/no/such/page").sees("We could not find that.").findsItSound("unknown");
        } finally {
            shop.removeLogo();
            shop.edit(new ShopEdit("Seckill", null));
            shop.publish(ShopPageName.TERMS, new ShopPageEdit(null, null));
        }
    }

    private void cache(String behaviour) {
        browser.bidi.send(
                "network.setCacheBehavior",
                JsonObject.of("cacheBehavior", behaviour, "contexts", JsonArray.of(browser.window)));
    }
}
