package io.seckill.server.storefront;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Campaign;
import io.seckill.server.captcha.AnswerKey;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuyingTest extends InBrowser {
    private static final String BUY_CALL = "**/buy/*";

    @ParameterizedTest
    @CsvSource({"0, Espresso machine", "5, <img src=x onerror=alert(1)>"})
    void twoShoppersWaitForOneUnitAndTheSecondGetsItWhenTheFirstCancels(int minutesOff, String name) {
        Duration error = Duration.ofMinutes(minutesOff);
        Visitor first = visitor().withClockOff(error).signsInWithTheShop();
        Visitor second = visitor().withClockOff(error.negated()).signedIn();
        Instant start = Instant.now().plusSeconds(600);
        TestSale sale =
                node.sale(node.terms(1).put("productId", product(name, "EUR")).put("startsAt", start.toString()));
        for (Visitor shopper : List.of(first, second)) {
            shopper.at(sale).seesHeading(name);
            assertThat(shopper.button("Not started yet")).isDisabled();
            assertThat(shopper.page.locator(".countdown")).hasText(Pattern.compile("^00:(10:00|0[6-9]:\\d\\d)$"));
        }

        // Brought forward only now, so that a slow machine cannot miss the wait. The pages are kept
        // from reading that the sale has opened, so it is their own clocks that enable the buttons.
        JsonObject soon = JsonObject.of("startsAt", Instant.now().plusSeconds(4).toString());
        node.admin().send("PATCH", sale.adminPath(""), soon).expect(200);
        String reading = "**/api/sales/" + sale.id();
        String scheduled = node.anonymous().get("/api/sales/" + sale.id()).text();
        for (Visitor shopper : List.of(first, second)) {
            shopper.page.route(reading, route -> route.fulfill(json(200, scheduled)));
            shopper.page.reload();
        }
        assertThat(first.button("Buy now")).isEnabled();
        assertThat(second.button("Buy now")).isEnabled();
        first.page.unroute(reading);
        second.page.unroute(reading);

        // Both click, and the second's call is overtaken on its way.
        second.page.route(
                BUY_CALL,
                route -> {
                    first.press("Buy now").seesHeading("It's yours").sees("Time left to pay");
                    route.resume();
                },
                new Page.RouteOptions().setTimes(1));
        second.press("Buy now").isAlerted("Sold out");
        assertThat(second.button("Sold out")).isDisabled();

        first.press("Cancel order").press("Confirm").seesHeading("Cancelled");
        second.press("Buy now").seesHeading("It's yours").press("Pay €10");
        second.page.click("#pay");
        second.seesHeading("Paid").link("My orders").click();
        second.seesHeading("My orders").seesHeading("Paid");
        assertThat(second.fact("Item")).hasText(name);
        first.link("All sales").click();
        first.seesHeading(name);

        Audit books = sale.settledBooks();
        assertThat(books.paid()).isEqualTo(1);
        assertThat(books.held()).isZero();
    }

    @Test
    void aPurchaseWhoseAnswerWasLostIsPickedUpAfterAReload() {
        TestSale sale = node.sale(1);
        Visitor shopper = visitor().signedIn().at(sale);
        // The list of orders would find it too, so only repeating the purchase is left to do so.
        shopper.page.route("**/api/orders", route -> route.fulfill(json(200, "{\"items\": []}")));
        shopper.page.route(BUY_CALL, route -> {
            route.fetch();
            route.abort();
        });
        shopper.press("Buy now").sees("No connection. Trying again");
        shopper.page.navigate("about:blank");
        shopper.page.unroute(BUY_CALL);

        shopper.at(sale).seesHeading("It's yours");
        shopper.page.reload();
        shopper.seesHeading("It's yours");

        // As on another device, which knows nothing of the purchase.
        shopper.page.unroute("**/api/orders");
        shopper.page.evaluate("localStorage.removeItem('seckill.purchase." + sale.id() + "')");
        shopper.page.reload();
        shopper.seesHeading("It's yours");
        assertThat(sale.settledBooks().held()).isEqualTo(1);
    }

    @Test
    void aBusyServerIsAskedAgainNoSoonerThanItSaidAndTheQueueIsFollowedThroughALostConnection() {
        Visitor shopper = visitor().signedIn().at(node.sale(1));
        List<Long> askedNanos = new ArrayList<>();
        List<String> refusals = new ArrayList<>(List.of("rate_limited", "overloaded"));
        shopper.page.route(BUY_CALL, route -> {
            askedNanos.add(System.nanoTime());
            if (refusals.isEmpty()) {
                route.resume();
            } else {
                int status = refusals.size() == 2 ? 429 : 503;
                route.fulfill(json(
                                status,
                                JsonObject.of("code", refusals.remove(0), "status", status)
                                        .encode())
                        .setHeaders(Map.of("Retry-After", "1")));
            }
        });
        shopper.page.route("**/orders/*", Route::abort);
        shopper.press("Buy now").seesHeading("In the queue");
        shopper.page.unroute("**/orders/*");
        shopper.seesHeading("It's yours");
        assertThat(askedNanos).hasSize(3);
        assertThat(Duration.ofNanos(askedNanos.get(2) - askedNanos.get(0))).isGreaterThan(Duration.ofSeconds(2));
    }

    @Test
    void theButtonRestsForFiveSecondsAndASmallerQuantityThenSucceeds() {
        TestSale sale = node.sale(node.terms(2).put("maxQuantity", 3));
        Visitor shopper = visitor().signedIn().at(sale);
        shopper.page.getByLabel("Quantity").selectOption("3");
        long clickedNanos = System.nanoTime();
        shopper.press("Buy now").isAlerted("not that many left");
        shopper.page.getByLabel("Quantity").selectOption("2");
        assertThat(shopper.button("Buy now")).isEnabled();
        assertThat(Duration.ofNanos(System.nanoTime() - clickedNanos)).isGreaterThan(Duration.ofSeconds(5));

        shopper.button("Buy now").press("Enter");
        assertThat(shopper.heading("It's yours")).isFocused();
        assertThat(shopper.fact("Total")).hasText("€20");
    }

    @Test
    void aWrongAnswerToThePictureBringsANewOne() {
        TestSale sale = node.sale(node.terms(1).put("captcha", "image"));
        Visitor shopper = visitor().signedIn().at(sale);
        shopper.press("Buy now").type("What does it come to?", "0");
        String captchaId = new JsonObject(shopper.page
                        .waitForResponse("**/captcha", () -> shopper.press("Continue"))
                        .text())
                .getString("captchaId");
        shopper.isAlerted("That was not right");
        assertThat(shopper.page
                        .getByAltText("A sum to work out")
                        .evaluate("picture => picture.decode().then(() => picture.naturalWidth)"))
                .isEqualTo(180);

        String me = (String) shopper.page.evaluate("fetch('/api/me').then(answer => answer.text())");
        int answer = AnswerKey.of(sale, new JsonObject(me).getString("id"), captchaId);
        shopper.type("What does it come to?", Integer.toString(answer))
                .press("Continue")
                .seesHeading("It's yours");
    }

    @Test
    void theAltchaWidgetEarnsAPathInOneClickThoughTheClockIsPastItsExpiry() {
        TestSale sale = node.sale(node.terms(1).put("captcha", "pow"));
        Visitor shopper = visitor(node, "zh-CN")
                .withClockOff(Duration.ofMinutes(6))
                .signedIn()
                .at(sale);
        shopper.press("立即抢购").seesHeading("抢购成功");
    }

    @Test
    void anotherSizeNeedsNoSecondCaptcha() {
        JsonObject small = node.terms(1).put("option", "41").put("captcha", "pow");
        JsonObject large = small.copy().put("option", "42").put("productId", node.product(1));
        Campaign shoes = node.admin()
                .post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Shoes", "kind", "sizes", "sales", JsonArray.of(small, large)))
                .expect(201)
                .as(Campaign.class);
        TestSale wanted = new TestSale(
                node,
                shoes.sales().stream()
                        .filter(size -> size.option().equals("41"))
                        .findFirst()
                        .orElseThrow()
                        .id());
        Visitor shopper = visitor().signedIn().at(wanted);
        List<String> captchas = new ArrayList<>();
        shopper.page.onRequest(request -> captchas.add(request.url()));
        shopper.page.route(
                BUY_CALL,
                route -> {
                    wanted.hold(node.shopper(), 1);
                    route.resume();
                },
                new Page.RouteOptions().setTimes(1));

        shopper.press("Buy now · 41").isAlerted("Sold out");
        shopper.page.getByLabel("42").check();
        shopper.press("Buy now · 42").seesHeading("It's yours");
        assertThat(shopper.fact("Item")).hasText("Kettle · 42");
        assertThat(captchas).filteredOn(url -> url.endsWith("/captcha")).hasSize(1);
    }

    @Test
    void anAddressIsAskedForBeforeTheCheckoutAndKeptForNextTime() {
        TestSale sale = node.sale(node.terms(1).put("requiresAddress", true));
        Visitor shopper = visitor().signedIn().at(sale).press("Buy now").press("Pay €10");
        shopper.type("Recipient", "<b>Recipient</b>")
                .type("Phone", "030 901820")
                .type("City", "Berlin")
                .type("Street address", "Torstraße 1")
                .press("Save");
        shopper.page.click("#back");
        assertThat(shopper.fact("Deliver to")).containsText("<b>Recipient</b>, Torstraße 1, Berlin");
        shopper.sees("The checkout has this address now");
        assertThat(shopper.button("Change")).isHidden();
        shopper.link("My account").click();
        assertThat(shopper.page.locator("[name='address.city']")).hasValue("Berlin");
    }

    @Test
    void anAddressThatWasQuotedInAnotherTabIsSaidToBeFixed() {
        Visitor shopper = visitor().signedIn().at(node.sale(1)).press("Buy now").press("Add an address");
        shopper.type("Recipient", "Reception")
                .type("Phone", "030 901820")
                .type("City", "Berlin")
                .type("Street address", "Torstraße 1")
                .press("Save")
                .sees("It is fixed once you go to pay")
                .press("Change");
        shopper.page.evaluate(
                "fetch('/api/orders').then(answer => answer.json()).then(({ items }) => fetch(items[0].checkoutUrl)).then(() => 0)");

        shopper.type("City", "Hamburg").press("Save").isAlerted("The checkout has this address now");

        assertThat(shopper.fact("Deliver to")).containsText("Berlin");
    }

    @Test
    void aHoldThatLapsesAndASaleThatIsPausedAreShownWithoutAReload() {
        TestSale sale = node.sale(node.terms(1).put("paymentWindowSeconds", 5));
        Visitor shopper = visitor().signedIn().at(sale).press("Buy now").seesHeading("Expired");
        node.admin().post(sale.adminPath("/pause")).expect(200);
        assertThat(shopper.button("Paused")).isDisabled();
    }

    private static Route.FulfillOptions json(int status, String body) {
        return new Route.FulfillOptions()
                .setStatus(status)
                .setContentType("application/json")
                .setBody(body);
    }
}
