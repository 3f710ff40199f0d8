package io.seckill.server.storefront;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.order.Order;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Draws and waitlists. */
class WaitingTest extends InBrowser {

    @Test
    void eachEntrantSeesTheirRankAndTheRunnerUpGetsWhatTheWinnerGivesUp() {
        TestSale sale = node.sale(node.terms(1).put("allocation", "draw").put("outsideSource", "Tonight's lottery"));
        List<Visitor> entrants = List.of(visitor(), visitor());
        for (Visitor entrant : entrants) {
            entrant.signedIn().at(sale).sees(sale.read().seedHash()).sees("Tonight's lottery");
            entrant.press("Enter the draw").seesHeading("You are in the draw");
        }

        node.admin().post(sale.adminPath("/end")).expect(200);
        entrants.get(0).sees("Drawing winners");
        assertThat(entrants.get(0).button("Leave the draw")).isHidden();
        Eventually.holds(() -> node.admin()
                .post(sale.adminPath("/draw"), JsonObject.of("outsideValue", "4 8 15"))
                .expect(200));
        boolean firstWon =
                entrants.get(0).fact("Your rank in the draw").textContent().equals("No. 1");
        Visitor winner = entrants.get(firstWon ? 0 : 1).seesHeading("It's yours");
        Visitor runnerUp = entrants.get(firstWon ? 1 : 0).seesHeading("On the waitlist");
        assertThat(runnerUp.fact("Your rank in the draw")).hasText("No. 2");
        assertThat(runnerUp.fact("Place on the waitlist")).hasText("No. 1");

        winner.press("Cancel order").press("Confirm").seesHeading("Cancelled");
        runnerUp.looksAgain().seesHeading("It's yours");
        String data = winner.link("See the draw's public data").getAttribute("href");
        assertThat(node.anonymous().get(data).expect(200).json().getBoolean("drawn"))
                .isTrue();
    }

    @Test
    void aShopperJoinsTheWaitlistOfASoldOutSaleAndLeavesIt() {
        TestSale sale = node.sale(node.terms(1).put("waitlist", true));
        Api holder = node.shopper();
        Order held = sale.hold(holder, 1);
        Visitor early = visitor().signedIn().at(sale).press("Join the waitlist");
        assertThat(early.fact("Place on the waitlist")).hasText("No. 1");
        Visitor late = visitor().signedIn().at(sale).press("Join the waitlist");
        assertThat(late.fact("Place on the waitlist")).hasText("No. 2");

        early.press("Leave the waitlist").press("Confirm").seesHeading("Cancelled");
        holder.post(sale.orderPath(held.orderId()) + "/cancel").expect(200);
        late.looksAgain().seesHeading("It's yours");
    }
}
