package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitlistTest {
    private final TestNode node = TestNode.shared();

    private record Waiter(TestSale sale, Api api, String orderId) {
        Order order() {
            return sale.result(api, orderId);
        }

        void cancel() {
            api.post(sale.orderPath(orderId) + "/cancel").expect(200);
        }
    }

    private Waiter join(TestSale sale, int quantity) {
        Api api = node.shopper();
        Purchase joined = api.post(sale.buyPath(api) + "?waitlist=true&quantity=" + quantity)
                .expect(202)
                .as(Purchase.class);
        Waiter waiter = new Waiter(sale, api, joined.orderId());
        Eventually.get(waiter::order, order -> order.createdAt() != null);
        return waiter;
    }

    private JsonObject terms(int stock) {
        return node.terms(stock).put("waitlist", true).put("maxQuantity", 3);
    }

    @Test
    void unitsThatComeBackGoDownTheListPastWhatIsTooLarge() {
        TestSale sale = node.sale(terms(1));
        Waiter holder = join(sale, 1);
        Waiter large = join(sale, 3);
        Waiter leaver = join(sale, 1);
        Waiter small = join(sale, 1);
        assertThat(Stream.of(holder, large, leaver, small)
                        .map(waiter -> waiter.order().position()))
                .containsExactly(null, 1, 2, 3);

        leaver.cancel();
        assertThat(small.order().position()).isEqualTo(2);
        holder.cancel();

        assertThat(small.order().status()).isEqualTo(OrderStatus.HELD);
        assertThat(small.order().expiresAt()).isAfter(Instant.now().plusSeconds(400));
        assertThat(sale.buy(small.api).expect(200).text("status")).isEqualTo("held");
        assertThat(large.order().position()).isEqualTo(1);
        sale.buy(node.shopper()).expect(ErrorCode.SOLD_OUT);

        node.admin().post(sale.adminPath("/stock"), JsonObject.of("delta", 4)).expect(200);
        assertThat(large.order().status()).isEqualTo(OrderStatus.HELD);
        sale.hold(node.shopper(), 1);
        assertThat(sale.settledBooks()).isEqualTo(new Audit(5, 0, 0, 5, 0, 0, true, List.of(), true));
    }

    @Test
    void unitsThatComeBackOneByOneStillReachALargeEntry() {
        TestSale sale = node.sale(terms(2));
        List<Waiter> holders = List.of(join(sale, 1), join(sale, 1));
        Waiter pair = join(sale, 2);

        holders.forEach(Waiter::cancel);

        Eventually.holds(() -> assertThat(pair.order().status()).isEqualTo(OrderStatus.HELD));
        assertThat(sale.settledBooks().held()).isEqualTo(2);
    }

    @Test
    void anOfferThatLapsesPassesOnAfterTheSaleHasEndedAndUnitsReturnOnlyWhenTheListCloses() {
        TestSale sale = node.sale(
                terms(1).put("waitlistEndsAt", Instant.now().plusSeconds(7200).toString()));
        Waiter holder = join(sale, 1);
        Waiter next = join(sale, 1);
        Waiter tooLarge = join(sale, 2);
        node.database().update("UPDATE sales SET ends_at = starts_at + 1 WHERE id = ?", sale.number());

        Eventually.get(sale::read, seen -> seen.state() == SaleState.ENDED);
        new Till(node).lapse(holder.order());
        Eventually.holds(() -> assertThat(next.order().status()).isEqualTo(OrderStatus.HELD));
        next.cancel();
        assertThat(sale.settledBooks())
                .extracting(Audit::available, Audit::returned)
                .containsExactly(1, 0);

        node.database().update("UPDATE sales SET waitlist_ends_at = ends_at WHERE id = ?", sale.number());
        Eventually.holds(() -> assertThat(sale.settledBooks().returned()).isEqualTo(1));
        assertThat(tooLarge.order().status()).isEqualTo(OrderStatus.EXPIRED);
        sale.buy(tooLarge.api).expect(ErrorCode.ENDED);
    }

    @Test
    void offersWaitForTheResumptionAndThenComeBeforeThePublic() {
        TestSale sale = node.sale(terms(1));
        Waiter holder = join(sale, 1);
        List<Waiter> waiting = List.of(join(sale, 1), join(sale, 1));
        node.admin().post(sale.adminPath("/pause")).expect(200);

        holder.cancel();
        node.admin().post(sale.adminPath("/stock"), JsonObject.of("delta", 2)).expect(200);
        node.parts().keeper().serveWaitlist(sale.number(), false);
        assertThat(waiting).allMatch(waiter -> waiter.order().status() == OrderStatus.WAITLISTED);

        node.admin().post(sale.adminPath("/resume")).expect(200);
        assertThat(waiting).allMatch(waiter -> waiter.order().status() == OrderStatus.HELD);
        assertThat(sale.settledBooks())
                .extracting(Audit::available, Audit::held)
                .containsExactly(1, 2);
    }

    @Test
    void aShopperWhomStaffHaveBannedIsPassedOver() {
        TestSale sale = node.sale(terms(1));
        Waiter holder = join(sale, 1);
        Waiter banned = join(sale, 1);
        Waiter next = join(sale, 1);
        Order passedOver = banned.order();
        node.admin()
                .post("/api/admin/bans", JsonObject.of("target", Ids.SHOPPER.format(banned.api.shopperId())))
                .expect(201);

        holder.cancel();

        assertThat(new Till(node).status(passedOver)).isEqualTo(OrderStatus.CANCELLED);
        assertThat(next.order().status()).isEqualTo(OrderStatus.HELD);
    }

    @Test
    void anEntryThatExpiresGivesItsShareOfTheCampaignBack() {
        String campaignId = node.admin()
                .post("/api/admin/campaigns", JsonObject.of("name", "Two drops", "campaignLimit", 1))
                .expect(201)
                .text("id");
        TestSale first = node.sale(terms(1).put("campaignId", campaignId));
        TestSale second = node.sale(terms(1).put("campaignId", campaignId));
        join(first, 1);
        Waiter waiter = join(first, 1);
        second.buy(waiter.api).expect(ErrorCode.LIMIT_REACHED);

        node.admin().post(first.adminPath("/end")).expect(200);

        assertThat(waiter.order().status()).isEqualTo(OrderStatus.EXPIRED);
        second.buy(waiter.api).expect(202);
    }

    @Test
    void aSaleWithNoWaitlistCannotBeJoined() {
        TestSale sale = node.sale(1);
        Api shopper = node.shopper();

        shopper.post(sale.buyPath(shopper) + "?waitlist=true").expectBadField("waitlist");
    }
}
