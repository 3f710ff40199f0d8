package io.seckill.server.storefront;

import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A new shopper gets an account, uses it and closes it. */
@Slow
class OwnAccountTest extends InBrowser {
    @Test
    void aCodeSignsInAndLeadsBackToTheChosenSizeAndQuantity() {
        List<TestSale> sizes = sizes(node.terms(5).put("maxQuantity", 2));
        shopper.at(sizes.getFirst()).press("42").type("Quantity", "2").press("Sign in");
        shopper.type("Email or mobile number", "nobody@").press("Send code").isAlerted("not an email address");
        shopper.finds("document.activeElement.ariaInvalid === 'true' && document.activeElement.value === 'nobody@'")
                .findsItSound("sign-in");
        shopper.type("Email or mobile number", email).press("Send code").sees("the code that we sent to " + email);

        // A phone may drop the page while its owner reads their mail.
        shopper.reloads()
                .type("Code", "wrong")
                .pressKey(Visitor.ENTER)
                .isAlerted("The code is wrong")
                .findsItSound("code");
        shopper.type("Code", mailedCode()).pressKey(Visitor.ENTER);
        shopper.seesValue("Quantity", "2")
                .press("Buy now · 42")
                .seesHeading("It's yours")
                .seesFact("Item", "Kettle · 42 × 2");
    }

    @Test
    void aShopperWithAPasswordProvesTheirContactsKeepsAddressesAndClosesTheAccount() throws IOException {
        shopper.opens("/account.html?next=/account.html")
                .press("Sign in with a password")
                .type("Mobile number", phone)
                .press("New here?");
        shopper.seesValue("Mobile number", phone)
                .type("Password", "a long secret")
                .press("Create account")
                .seesHeading("My account");
        shopper.sees("(not confirmed)").press("Confirm the number").press("Send code");
        shopper.type("Code", stage.site.codeSentTo(phone, "sign_in"))
                .pressKey(Visitor.ENTER)
                .seesButton("Change the number");
        shopper.press("Add an email")
                .type("Email", email)
                .press("Send code")
                .type("Code", mailedCode())
                .pressKey(Visitor.ENTER);
        shopper.seesFact("Email", email)
                .press("Add an address")
                .seesButton("Save")
                .findsItSound("address");

        fillAddress("<b>Home</b>", "DE", "Berlin");
        shopper.press("Add another address");
        fillAddress("收货人", "SG", "");
        shopper.sees("收货人, Torstraße 1").sees("<b>Home</b>, Torstraße 1, Berlin");
        shopper.type("Current password", "not the secret").type("New password", "another secret");
        shopper.press("Change password").isAlerted("not your current password").findsItSound("account");

        Path data = browser.downloads.resolve("my-data.json");
        shopper.press("Download my data");
        Eventually.get(
                () -> Files.exists(data) ? Files.readString(data) : "",
                text -> text.contains(email) && text.contains("收货人"));
        Files.delete(data);
        shopper.press("Close my account").press("Close it for good").sees("Your account is closed");
        node.anonymous()
                .post("/api/sessions", JsonObject.of("phone", phone, "password", "a long secret"))
                .expect(401);
    }

    private String mailedCode() {
        return stage.mailTo(email).subject().replaceAll("\\D", "");
    }
}
