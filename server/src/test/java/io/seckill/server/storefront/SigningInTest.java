package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.account.OidcSetup;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestSale;
import io.seckill.standin.mail.Mail;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

@Slow
class SigningInTest extends InChromium {

    @Test
    void nearTheShopsLimitACodeCostsAProofOfWorkAndAReminderIsUndoneOnlyByAClick() {
        TestSale sale = node.sale(
                node.terms(5).put("startsAt", Instant.now().plusSeconds(1800).toString()));
        wire.on("/verification-codes", exchange -> {
            wire.mend();
            exchange.refuse(403, "work_required");
        });
        shopper.opens("/sale.html?lang=zh&id=" + sale.id())
                .press("开抢提醒")
                .type("邮箱或手机号", email)
                .press("获取验证码");
        Mail code = stage.mailTo(email);
        assertThat(wire.count("/proof-of-work")).isEqualTo(1);
        assertThat(code.subject()).containsPattern("\\p{IsHan}");
        shopper.type("验证码", code.subject().replaceAll("\\D", "")).pressKey(Visitor.ENTER);
        shopper.sees("开抢前我们会提醒您")
                .findsItSound("reminder-chinese")
                .press("English")
                .seesButton("Cancel the reminder");
        assertThat(shopper.run("fetch('/api/me').then((answer) => answer.text())"))
                .contains("\"language\":\"en\"");

        node.admin()
                .send(
                        "PATCH",
                        sale.adminPath(""),
                        JsonObject.of("startsAt", Instant.now().plusSeconds(600).toString()))
                .expect(200);
        String wanted = "fetch('/api/sales/%s/reminder').then((answer) => answer.json()).then(({ wanted }) => wanted)"
                .formatted(sale.id());
        Pattern link = Pattern.compile("http\\S+/reminder\\.html\\S+");
        String text = Eventually.get(
                () -> stage.mailTo(email).text(), each -> link.matcher(each).find());
        shopper.opens(link.matcher(text).results().findFirst().orElseThrow().group())
                .seesButton("Cancel the reminder")
                .findsItSound("undo");
        assertThat(shopper.run(wanted)).isEqualTo("true");
        shopper.press("Cancel the reminder").sees("The reminder is cancelled");
        assertThat(shopper.run(wanted)).isEqualTo("false");
    }

    @Test
    void aForgottenPasswordIsResetAndALapsedAccessTokenIsRenewedUnseen() {
        node.anonymous()
                .post("/api/shoppers", JsonObject.of("phone", phone, "password", "a long secret"))
                .expect(201);
        shopper.opens("/orders.html")
                .press("Sign in with a password")
                .type("Mobile number", phone)
                .type("Password", "a wrong guess");
        shopper.pressKey(Visitor.ENTER)
                .isAlerted("The number or the password is wrong.")
                .press("Forgot your password?")
                .press("Send code");
        shopper.type("Code", stage.site.codeSentTo(phone, "password_reset")).type("New password", "another secret");
        shopper.press("Reset password").sees("You have no orders yet.");

        browser.bidi.send("storage.deleteCookies", JsonObject.of("filter", JsonObject.of("name", "seckill_access")));
        shopper.reloads().sees("You have no orders yet.");
        assertThat(wire.passed)
                .filteredOn(each -> each.uri().endsWith("/refresh") && each.status() == 200)
                .hasSize(1);
    }

    @Test
    void signingUpWithAPasswordIsNotOfferedWhereItsCodeCannotBeSent() {
        shopper.opens("/orders.html").press("Sign in with a password").sees("New here? Create an account");
        JsonObject options = node.anonymous().get("/api/sign-in-options").json();
        options.put("signUp", "verified").put("smsCountries", List.of());
        wire.on("/sign-in-options", exchange -> exchange.answer(200, options));

        shopper.opens("/orders.html")
                .press("Sign in with a password")
                .sees("Mobile number")
                .seesNo("New here? Create an account");
    }

    @Test
    void aLinkSignsNobodyInAndLeadsNobodyAway() {
        shopper.opens("/account.html#token=" + stage.site.token() + "&state=guessed")
                .isAlerted("did not work");
        shopper.opens("/account.html?next=" + stage.site.url()).press("Sign in with the shop");
        shopper.finds("location.href === %s", wire.url() + "/").sees("My orders");
    }

    @Test
    void anIdentityProviderLeadsBackToTheSale() throws IOException {
        String settings = "/api/admin/sign-in/oidc";
        String issuer = stage.identityProvider(node.admin().get(settings).text("redirectUri"));
        node.admin()
                .send("PUT", settings, new OidcSetup("Acme ID", issuer, "shop", Stage.CLIENT_SECRET))
                .expect(200);
        TestSale sale = node.sale(node.terms(5).put("maxQuantity", 2));
        shopper.at(sale)
                .type("Quantity", "2")
                .press("Sign in to buy")
                .press("Sign in with Acme ID")
                .isAlerted("was cancelled");

        // This provider signs in whoever the hint names, and declines without one.
        wire.on("/oidc/start", exchange -> {
            Wire.Reply reply = exchange.forward();
            reply.headers().set("Location", reply.headers().get("Location") + "&login_hint=" + email);
            exchange.answer(reply);
        });
        shopper.press("Sign in with Acme ID").seesButton("Buy now").seesValue("Quantity", "2");
    }
}
