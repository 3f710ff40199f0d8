package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** One click is at most one order, and an action applies to what the shopper saw or not at all. */
class DoubtTest extends InBrowser {
    private static final String MY_ORDER = "/my-order";

    @Test
    void aRetryAfterALostAnswerShowsTheFirstOrderAsItEnded() {
        TestSale sale = node.sale(5);
        Api me = signIn();
        wire.on(BUY_CALL, Wire.Exchange::loseAnswer);
        shopper.at(sale).press("Buy now").sees("No connection. Trying again");
        Order first = orderOf(me, sale);
        me.post(sale.orderPath(first.orderId()) + "/cancel").expect(200);
        Eventually.get(sale::read, read -> read.remaining() == 5);
        wire.mend();

        shopper.seesHeading("Cancelled").sees(first.orderId());
        assertThat(me.get("/api/orders").page(Order.class).items()).hasSize(1);
    }

    @Test
    void aClickThatFailedButMadeAnOrderIsSettledBeforeAnotherSizeIsBought() {
        List<TestSale> sizes = sizes(node.terms(5));
        Api me = signIn();
        shopper.at(sizes.getFirst()).seesButton("Buy now · 41");
        failAfterBuying();
        wire.on(MY_ORDER, exchange -> exchange.refuse(500, "internal"));
        shopper.press("Buy now · 41")
                .isAlerted("Something went wrong")
                .press("42")
                .waitsForTheButton();
        shopper.seesButton("Buy now · 42");
        wire.mend();

        shopper.press("Buy now · 42").seesHeading("It's yours").seesFact("Item", "Kettle · 41");
        assertThat(me.get("/api/orders").page(Order.class).items())
                .extracting(Order::option)
                .containsExactly("41");
    }

    @Test
    void theWinnerOfTheLastUnitSeesTheirOrderThoughTheClickFailed() {
        TestSale sale = node.sale(1);
        signIn();
        failAfterBuying();
        wire.on(MY_ORDER, exchange -> exchange.refuse(500, "internal"));
        shopper.at(sale).press("Buy now").seesDisabled("Sold out");
        wire.mend();
        shopper.seesHeading("It's yours");
        assertThat(wire.count(BUY_CALL)).isEqualTo(1);
    }

    @Test
    void whatThePickerShowsAfterARefusedReplayIsWhatTheNextClickBuys() {
        TestSale sale = node.sale(node.terms(2).put("maxQuantity", 2));
        Api me = signIn();
        wire.on(BUY_CALL, Wire.Exchange::cut);
        shopper.at(sale)
                .type("Quantity", "2")
                .press("Buy now")
                .sees("No connection")
                .opens(Wire.BLANK);
        sale.hold(node.shopper(), 1);
        wire.mend();

        shopper.at(sale).isAlerted("not that many left").seesValue("Quantity", "2");
        shopper.type("Quantity", "1").press("Buy now").seesHeading("It's yours");
        assertThat(orderOf(me, sale).quantity()).isEqualTo(1);
    }

    @Test
    void leavingTheWaitlistJustAfterOnesTurnCameKeepsTheHold() {
        TestSale sale = node.sale(node.terms(1).put("waitlist", true));
        Api holder = node.shopper();
        Order held = sale.hold(holder, 1);
        Api me = signIn();
        shopper.at(sale).press("Join the waitlist").seesFact("Place on the waitlist", "No. 1");
        wire.before("/cancel", () -> {
            holder.post(sale.orderPath(held.orderId()) + "/cancel").expect(200);
            Eventually.get(() -> orderOf(me, sale).status(), OrderStatus.HELD::equals);
        });

        shopper.press("Leave the waitlist")
                .press("Confirm")
                .seesHeading("Your turn has come")
                .seesButton("Pay €10");
        assertThat(orderOf(me, sale).status()).isEqualTo(OrderStatus.HELD);
        shopper.press("Cancel order").press("Confirm").seesHeading("Cancelled");
    }

    @Test
    void aPriceThatChangedAfterTheLastReadingIsToBeConfirmed() {
        TestSale sale = node.sale(5);
        Api me = signIn();
        wire.before(BUY_CALL, () -> {
            node.admin()
                    .send("PATCH", sale.adminPath(""), JsonObject.of("priceMinor", 1250))
                    .expect(200);
            Eventually.get(sale::read, read -> read.priceMinor() == 1250);
        });
        shopper.at(sale).press("Buy now").sees("It is now €12.50. It was €10.").findsItSound("new-price");
        me.get("/api/sales/" + sale.id() + MY_ORDER).expect(404);

        shopper.press("Buy at €12.50").seesFact("Total", "€12.50");
        assertThat(orderOf(me, sale).amountMinor()).isEqualTo(1250);
    }

    @Test
    void anOrderFromAnotherDeviceTakesThePlaceOfBuyThoughItsReadingIsLate() {
        TestSale sale = node.sale(5);
        Api me = signIn();
        shopper.at(sale).seesButton("Buy now");
        Eventually.get(() -> wire.count(MY_ORDER), reads -> reads > 0);
        sale.hold(me, 1);
        CompletableFuture<Void> delay = new CompletableFuture<>();
        wire.on(MY_ORDER, exchange -> {
            delay.join();
            exchange.pass();
        });
        shopper.looksAgain().sees("4 left");
        delay.complete(null);
        shopper.seesHeading("It's yours").seesNo("Buy now");
    }

    @Test
    void aTabNoticesAnotherAccountAndDoesNothingAsIt() {
        TestSale sale = node.sale(5);
        signIn();
        shopper.at(sale).seesButton("Buy now");
        // Only the cookies change, as when an identity provider sends another tab back.
        shopper.run(
                "fetch('/api/sessions/sso', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{\"token\": \"%s\"}' })"
                        .formatted(stage.site.token()));
        shopper.press("Buy now")
                .seesHeading("Another account is signed in")
                .pressToReload("Continue")
                .seesButton("Buy now");
        assertThat(sale.settledBooks().held()).isZero();

        Visitor secondTab = new Visitor(browser, browser.openWindow(), wire.url());
        secondTab.opens("/account.html").press("Sign out").seesHeading("Flash sales");
        secondTab.command("browsingContext.close", new JsonObject());
        shopper.command("browsingContext.activate", new JsonObject());
        shopper.seesHeading("You have signed out").pressToReload("Continue").seesButton("Sign in to buy");
    }

    @Test
    void aBusyServerIsAskedAgainNoSoonerThanItSaidAndTheQueueIsFollowedThroughALostConnection() {
        signIn();
        List<Long> askedNanos = new CopyOnWriteArrayList<>();
        wire.on(BUY_CALL, exchange -> {
            askedNanos.add(System.nanoTime());
            if (askedNanos.size() == 1) {
                exchange.refuse(503, "overloaded");
            } else {
                exchange.pass();
            }
        });
        wire.on("/orders/", Wire.Exchange::cut);
        shopper.at(node.sale(1)).press("Buy now").seesHeading("In the queue");
        wire.mend();
        shopper.seesHeading("It's yours");
        assertThat(Duration.ofNanos(askedNanos.get(1) - askedNanos.get(0))).isGreaterThan(Duration.ofMillis(990));
    }

    private void failAfterBuying() {
        wire.on(BUY_CALL, exchange -> {
            exchange.forward();
            exchange.refuse(500, "internal");
        });
    }
}
