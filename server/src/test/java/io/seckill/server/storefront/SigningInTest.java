package io.seckill.server.storefront;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Route;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SigningInTest extends InBrowser {

    @Test
    void aNewShopperSignsUpOnTheWayToASaleSavesAnAddressAndSignsOut() {
        TestSale sale = node.sale(1);
        Visitor shopper = visitor().at(sale).press("Sign in to buy").press("New here?");
        shopper.type("Mobile number", "12").type("Password", "a long secret").press("Create account");
        shopper.isAlerted("not a mobile number")
                .type("Mobile number", "138 0013 8001")
                .press("Create account");
        assertThat(shopper.button("Buy now")).isEnabled();

        shopper.link("My account").click();
        shopper.sees("+8613800138001")
                .type("Recipient", "收货人")
                .type("Phone", "13800138001")
                .type("City", "上海")
                .type("Street address", "南京东路 1 号")
                .press("Save")
                .sees("Saved.");
        shopper.type("Current password", "not the secret").type("New password", "another secret");
        shopper.press("Change password").isAlerted("not your current password");
        shopper.at(sale).press("Buy now");
        assertThat(shopper.fact("Deliver to")).containsText("收货人, 南京东路 1 号, 上海");

        shopper.link("My account").click();
        shopper.press("Sign out").seesHeading("Flash sales").at(sale).sees("Sold out");
        assertThat(shopper.heading("It's yours")).isHidden();
    }

    @Test
    void aShopWithNoRegionAsksForTheCountryCode() {
        String options = node.anonymous()
                .get("/api/sign-in-options")
                .json()
                .putNull("phoneRegion")
                .encode();
        Visitor shopper = visitor();
        shopper.page.route(
                "**/api/sign-in-options",
                route -> route.fulfill(new Route.FulfillOptions()
                        .setContentType("application/json")
                        .setBody(options)));

        shopper.page.navigate("/account.html");

        shopper.sees("Begin with + and the country code.");
    }

    @Test
    void codesVerifyANewNumberAndResetAForgottenPassword() {
        String phone = "13800138002";
        try (TestNode strict = node.sibling(Map.of("SECKILL_SIGNUP", "verified"))) {
            Visitor shopper = visitor(strict, "en-GB");
            shopper.page.navigate("/account.html?next=/account.html");
            shopper.press("New here?")
                    .type("Mobile number", phone)
                    .press("Send code")
                    .sees("Look for a text");
            shopper.page.fill("[name=code]", site.codeSentTo(phone, "sign_up"));
            shopper.type("Password", "a long secret").press("Create account").seesHeading("My account");
            shopper.page.navigate("about:blank");
        }
        String other = "13800138003";
        node.anonymous()
                .post("/api/shoppers", JsonObject.of("phone", other, "password", "a long secret"))
                .expect(201);
        Visitor forgetful = visitor();
        forgetful.page.navigate("/orders.html");
        forgetful.type("Mobile number", other).type("Password", "a wrong guess");
        forgetful.page.keyboard().press("Enter");
        forgetful.isAlerted("The number or the password is wrong.").press("Forgot your password?");
        forgetful.type("Mobile number", other).press("Send code").sees("Look for a text");
        forgetful.page.fill("[name=code]", site.codeSentTo(other, "password_reset"));
        forgetful.type("New password", "another secret").press("Reset password").sees("You have no orders yet.");
    }

    @Test
    void aLapsedAccessTokenIsRenewedUnseen() {
        Visitor shopper = visitor().signedIn().at(node.sale(1));
        shopper.page.context().clearCookies(new BrowserContext.ClearCookiesOptions().setName("seckill_access"));
        shopper.press("Buy now").seesHeading("It's yours");
    }

    @Test
    void aLinkSignsNobodyInAndLeadsNobodyAway() {
        Visitor visitor = visitor();
        visitor.page.navigate("/account.html#token=" + site.token() + "&state=guessed");
        visitor.isAlerted("Signing in with the shop did not work");
        assertThat(visitor.page).hasURL(node.url() + "/account.html");

        visitor.page.navigate("/account.html?next=" + site.url());
        visitor.press("Sign in with the shop").seesHeading("Flash sales");
        assertThat(visitor.page).hasURL(node.url() + "/");
    }
}
