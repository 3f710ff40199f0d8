package io.seckill.server.storefront;

import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.Ranking;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An order that has ended says what is true, in the shopper's words. */
class EndingsTest extends InBrowser {
    @Test
    void anEntrantSeesTheirRankAndTheProofAndInTheEndThatTheyWereNotDrawn() {
        TestSale sale = node.sale(node.terms(1).put("allocation", "draw").put("outsideSource", "Tonight's lottery"));
        Api me = signIn();
        shopper.at(sale).press("Enter the draw").seesHeading("You are in the draw");
        sale.buy(node.shopper()).expect(202);
        node.admin().post(sale.adminPath("/end")).expect(200);
        shopper.looksAgain().sees("Entries have closed. The result").seesNo("Leave the draw");

        String outsideValue = valueThatRanksSecond(sale, orderOf(me, sale));
        node.admin()
                .post(sale.adminPath("/draw"), JsonObject.of("outsideValue", outsideValue))
                .expect(200);
        Eventually.get(() -> orderOf(me, sale).status(), OrderStatus.WAITLISTED::equals);
        shopper.looksAgain().seesHeading("On the waitlist").seesFact("Your rank in the draw", "No. 2");
        node.admin().post(sale.adminPath("/end")).expect(200);
        Eventually.get(() -> orderOf(me, sale).status(), OrderStatus.EXPIRED::equals);
        shopper.looksAgain().seesHeading("Not drawn").findsItSound("not-drawn");

        shopper.press("See the draw's proof")
                .sees("the seed matches its fingerprint")
                .sees(sale.read().seedHash());
        shopper.seesFact("Your rank", "2").sees("Tonight's lottery").findsItSound("proof");
    }

    @Test
    void theCheckoutSpeaksTheChosenLanguageAndAfterARefundBuyIsOfferedOnlyIfItCanWork() {
        TestSale sale = node.sale(5);
        Api me = signIn();
        shopper.opens("/sale.html?lang=zh&id=" + sale.id()).press("立即抢购").press("去付款");
        shopper.finds("document.querySelector('#pay') && document.documentElement.lang.startsWith('zh')");
        shopper.run("document.querySelector('#pay').click()");
        shopper.seesHeading("已付款");

        node.admin()
                .post("/api/admin/orders/" + orderOf(me, sale).orderId() + "/refund", JsonObject.of("restock", false))
                .expect(200);
        shopper.press("English").seesHeading("Refunded");
        Eventually.get(() -> wire.count("/my-allowance"), reads -> reads > 0);
        shopper.looksAgain().seesNo("Buy now");
    }

    @Test
    void aHoldThatLapsesIsShownWithoutAReloadAndALatePaymentIsSaidToBeComingBack() {
        TestSale sale = node.sale(5);
        Api me = signIn();
        shopper.at(sale).press("Buy now").seesButton("Pay €10");
        Till till = new Till(node);
        Order order = orderOf(me, sale);
        till.lapse(order);
        shopper.waitsForTheButton().seesHeading("Expired").seesButton("Buy now");

        node.admin().post(sale.adminPath("/pause")).expect(200);
        till.pay(order);
        shopper.looksAgain()
                .seesHeading("Your money is coming back")
                .seesFact("Coming back to you", "€10")
                .seesDisabled("Paused");
    }

    /** An outside value that the merchant picks after the close can steer a draw, as its page says. */
    private String valueThatRanksSecond(TestSale sale, Order order) {
        String path = "/api/sales/" + sale.id() + "/draw";
        Draw draw =
                Eventually.get(() -> node.anonymous().get(path).as(Draw.class), closed -> closed.listHash() != null);
        List<DrawEntry> entries =
                node.anonymous().get(path + "/entries").page(DrawEntry.class).items();
        return IntStream.range(0, 100)
                .mapToObj(Integer::toString)
                .filter(value -> {
                    String key = Ranking.hash(draw.seed() + "\n" + draw.listHash() + "\n" + value);
                    String mine = Ranking.hash(key + "\n" + order.orderId());
                    return entries.stream()
                            .anyMatch(entry ->
                                    Ranking.hash(key + "\n" + entry.entryId()).compareTo(mine) < 0);
                })
                .findFirst()
                .orElseThrow();
    }
}
