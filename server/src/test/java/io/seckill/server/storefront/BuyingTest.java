package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.captcha.AnswerKey;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@Slow
class BuyingTest extends InChromium {
    @Test
    void thePagesOwnClockOpensTheSaleThoughTheDevicesIsWrong() {
        String name = "<img src=x onerror=alert(1)>";
        TestSale sale = node.sale(node.terms(1)
                .put("productId", product(name, "EUR"))
                .put("startsAt", Instant.now().plusSeconds(600).toString()));
        signIn();
        shopper.withClockOff(Duration.ofMinutes(5)).at(sale).seesHeading(name).seesDisabled("Not started yet");
        shopper.finds("/^00:(10:00|0[6-9]:\\d\\d)$/.test(document.querySelector('.countdown').textContent)");

        // The page is kept from reading that the sale has opened.
        node.admin()
                .send(
                        "PATCH",
                        sale.adminPath(""),
                        JsonObject.of("startsAt", Instant.now().plusMillis(1200).toString()))
                .expect(200);
        JsonObject scheduled =
                node.anonymous().get("/api/sales/" + sale.id()).json().put("state", "scheduled");
        wire.on(sale.id() + "$", exchange -> exchange.answer(200, scheduled));
        shopper.looksAgain()
                .press("Buy now")
                .seesHeading("It's yours")
                .sees("Time left to pay")
                .seesFact("Item", name);
    }

    @Test
    void aShopperWhoIsOvertakenBuysAnotherSizeWithNoSecondProofOfWork() {
        List<TestSale> sizes = sizes(node.terms(1).put("captcha", "pow"));
        signIn();
        wire.before(BUY_CALL, () -> sizes.getFirst().hold(node.shopper(), 1));
        // Past the challenge's expiry, of which the server is the judge.
        shopper.withClockOff(Duration.ofMinutes(6)).at(sizes.getFirst());
        shopper.press("Buy now · 41").isAlerted("Sold out").seesDisabled("Sold out");
        shopper.press("42")
                .waitsForTheButton()
                .press("Buy now · 42")
                .seesHeading("It's yours")
                .seesFact("Item", "Kettle · 42");
        assertThat(wire.passed)
                .filteredOn(each -> each.uri().endsWith("/captcha"))
                .hasSize(1);
    }

    @Test
    void aWrongAnswerToThePictureBringsANewOneAndTheKeyboardServes() {
        TestSale sale = node.sale(node.terms(1).put("captcha", "image"));
        String shopperId = signIn().get("/api/me").text("id");
        List<String> captchaIds = new CopyOnWriteArrayList<>();
        wire.on("/captcha$", exchange -> {
            Wire.Reply reply = exchange.forward();
            captchaIds.add(reply.body().toJsonObject().getString("captchaId"));
            exchange.answer(reply);
        });
        shopper.at(sale)
                .press("Buy now")
                .seesHeading("A quick check")
                .pressKey(Visitor.ESCAPE)
                .seesDisabled("Wait ");
        shopper.finds("document.activeElement.id === 'buy'")
                .waitsForTheButton()
                .seesButton("Buy now")
                .pressKey(Visitor.ENTER);
        shopper.type("What does it come to?", "-1")
                .pressKey(Visitor.ENTER)
                .isAlerted("That was not right")
                .findsItSound("captcha");

        int answer = AnswerKey.of(sale, shopperId, captchaIds.getLast());
        shopper.type("What does it come to?", Integer.toString(answer)).pressKey(Visitor.ENTER);
        shopper.finds("document.activeElement.textContent === %s", "It's yours");
    }

    @Test
    void aCodeOpensARestrictedSale() {
        JsonObject access = JsonObject.of(
                "codes",
                List.of("Friends"),
                "publicAt",
                Instant.now().plusSeconds(900).toString());
        TestSale sale = node.sale(node.terms(5).put("access", access));
        signIn();
        shopper.opens("/sale.html?id=" + sale.id() + "&code=stale")
                .sees("It opens to everyone at")
                .seesDisabled("By invitation");
        shopper.press("Use the code").isAlerted("not valid for this sale").findsItSound("access");
        shopper.type("Access code", " friends").press("Use the code").sees("You have access");
        shopper.press("Buy now").seesHeading("It's yours");
    }
}
