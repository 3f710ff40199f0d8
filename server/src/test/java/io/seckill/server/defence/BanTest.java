package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.BanKind;
import io.seckill.model.defence.NewBan;
import io.seckill.model.order.Order;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.Caller;
import java.util.List;
import org.junit.jupiter.api.Test;

class BanTest extends Defended {

    private Ban ban(String target) {
        return defence.ban(new NewBan(target, null, null));
    }

    private static int browseFrom(String address) {
        return at(address, node.anonymous()).get("/api/sales").status();
    }

    @Test
    void aBannedShopperIsRefusedOnEveryNodeUntilTheBanIsLifted() {
        Api shopper = node.shopper();

        Ban ban = defence.ban(new NewBan(Ids.SHOPPER.format(shopper.shopperId()), "Resells 😠", null));

        assertThat(defence.bans(null).items()).containsExactly(ban);
        assertThat(ban)
                .extracting(Ban::kind, Ban::automatic, Ban::createdBy)
                .containsExactly(BanKind.SHOPPER, false, "tester");
        shopper.get("/api/orders").expect(ErrorCode.BANNED);
        Eventually.holds(() -> shopper.on(direct).post("/api/sales/s_1/buy/x").expect(ErrorCode.BANNED));
        at(shopper.address(), node.shopper()).get("/api/orders").expect(200);

        defence.liftBan(ban.id());
        shopper.get("/api/orders").expect(200);
        Eventually.holds(() -> shopper.on(direct).get("/api/orders").expect(200));
        node.admin().send("DELETE", "/api/admin/bans/" + ban.id(), null).expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void aBanCoversAnAddressACidrOrASubscribersWholePrefix() {
        assertThat(ban(" 203.0.113.77/25 ").target()).isEqualTo("203.0.113.0/25");
        assertThat(ban("198.51.100.9").target()).isEqualTo("198.51.100.9");
        assertThat(ban("2001:DB8:ffff:1::5").target()).isEqualTo("2001:db8:ffff:1::/64");
        ban("::1");

        assertThat(List.of("203.0.113.127", "198.51.100.9", "::ffff:198.51.100.9", "2001:db8:ffff:1:9::9"))
                .allMatch(address -> browseFrom(address) == 403);
        assertThat(List.of("203.0.113.128", "198.51.100.8", "2001:db8:ffff:2::5"))
                .allMatch(address -> browseFrom(address) == 200);
        at("198.51.100.9", node.shopper()).get("/api/orders").expect(ErrorCode.BANNED);
        at("::ffff:198.51.100.9:50412", node.anonymous()).get("/api/sales").expect(ErrorCode.BANNED);
        at("198.51.100.9:http", node.anonymous()).get("/api/sales").expect(ErrorCode.MALFORMED_REQUEST);
    }

    @Test
    void noBanShutsStaffOrAHealthCheckOut() {
        ban("0.0.0.0/0");

        assertThat(browseFrom("203.0.113.1")).isEqualTo(403);
        at("203.0.113.1", node.admin()).get("/api/admin/bans").expect(200);
        at("203.0.113.1", node.anonymous()).post("/api/admin/sessions", "{}").expectBadField("username");
        at("203.0.113.1", node.anonymous()).get("/health/live").expect(200);
    }

    @Test
    void aNewBanReplacesTheOldAndLapsesByItself() {
        ban("203.0.113.9");

        assertThat(defence.ban(new NewBan("203.0.113.9", null, 1)).expiresAt()).isNotNull();

        Eventually.get(() -> browseFrom("203.0.113.9"), status -> status == 200);
        assertThat(defence.bans(null).items()).isEmpty();
    }

    @Test
    void aTargetThatIsNoneOfTheseIsRefused() {
        for (String target : List.of("localhost", "203.0.113.0/33", "u_xyz", "13800138000", "203.0.113")) {
            node.admin().post("/api/admin/bans", new NewBan(target, null, null)).expectBadField("target");
        }
    }

    @Test
    void aShopperWhoKeepsOnIsBannedAloneAndCanStillSeeTheirOrder() {
        set("banAfterViolations", 5);
        TestSale sale = node.sale(10);
        Api bot = node.shopper();
        Order order = sale.hold(bot, 1);
        allow(BUY + ".shopper", 1);

        Eventually.holds(() -> sale.buy(bot).expect(ErrorCode.BANNED));

        assertThat(defence.bans(null).items()).singleElement().satisfies(ban -> {
            assertThat(ban.target()).isEqualTo(Ids.SHOPPER.format(bot.shopperId()));
            assertThat(ban.automatic()).isTrue();
            assertThat(ban.expiresAt()).isEqualTo(ban.createdAt().plusSeconds(600));
            assertThat(ban.reason()).endsWith("/buy/{path}");
        });
        Eventually.holds(() -> sale.buy(bot.on(direct)).expect(ErrorCode.BANNED));
        bot.get(sale.orderPath(order.orderId())).expect(200);
        sale.hold(at(bot.address(), node.shopper()), 1);
    }

    @Test
    void onlyAPublicAddressIsBannedForAFloodAndItsSignedInShoppersAreSpared() {
        set("banAfterViolations", 1);
        allow("get-api-sales.address", 1);
        allow(BUY + ".shopper", 1);
        TestSale rehearsal = rehearsal();
        for (int i = 0; i < 40; i++) {
            direct.anonymous().get("/api/sales");
            List.of("127.0.0.1", "10.1.2.3", "fd00::1").forEach(BanTest::browseFrom);
            rehearsal.buy(at("203.0.113.51", node.as(new Caller.Shopper(1, 0, rehearsal.number()))));
        }

        Eventually.get(() -> browseFrom("203.0.113.50"), status -> status == 403);

        assertThat(defence.bans(null).items()).extracting(Ban::target).containsExactly("203.0.113.50");
        node.sale(1).hold(at("203.0.113.50", node.shopper()), 1);
    }

    @Test
    void automaticBansCanBeTurnedOff() {
        set("banAfterViolations", 1);
        set("autoBan", false);
        allow("get-api-sales.address", 1);
        for (int i = 0; i < 40; i++) {
            browseFrom("203.0.113.60");
        }

        set("autoBan", true);
        Eventually.get(() -> browseFrom("203.0.113.61"), status -> status == 403);

        assertThat(defence.bans(null).items()).extracting(Ban::target).containsExactly("203.0.113.61");
    }
}
