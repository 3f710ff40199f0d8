package io.seckill.server.preflight;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.PaymentGap;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Preflight;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.SaleRow;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreflightTest {
    private final TestNode node = TestNode.shared();

    private static Preflight check(TestSale sale) {
        return sale.node().admin().get(sale.adminPath("/preflight")).expect(200).as(Preflight.class);
    }

    private static List<Finding.Code> codes(TestSale sale) {
        return check(sale).findings().stream().map(Finding::code).toList();
    }

    private JsonObject tomorrowAt(int hour) {
        String zone = requireNonNullElse(
                node.admin().get("/api/admin/shop/place").expect(200).text("timeZone"), "UTC");
        Instant start = LocalDate.now(ZoneOffset.UTC)
                .plusDays(2)
                .atTime(hour, 0)
                .atZone(ZoneId.of(zone))
                .toInstant();
        return node.terms(5)
                .put("startsAt", start.toString())
                .put("endsAt", start.plusSeconds(3600).toString());
    }

    @Test
    void aSoundSaleHasEveryCheckOnceAndNoSlipInItsTerms() {
        TestSale sale = node.sale(tomorrowAt(0));
        assertThat(codes(sale)).contains(Finding.Code.GATE_NOT_LOADED);
        node.admin().post(sale.adminPath("/preload")).expect(200);

        assertThat(check(sale).findings()).extracting(Finding::check).containsExactly(Finding.Check.values());
        assertThat(codes(sale))
                .contains(
                        Finding.Code.STOCK_FROZEN,
                        Finding.Code.PRICE_USUAL,
                        Finding.Code.USUAL_HOUR,
                        Finding.Code.OPEN_TO_ALL,
                        Finding.Code.GATE_LOADED,
                        Finding.Code.SIGN_IN_OPEN);
    }

    @Test
    void slipsInTheTermsAreFound() {
        JsonObject terms =
                tomorrowAt(3).put("priceMinor", 999).put("draft", true).put("access", JsonObject.of("guestList", true));
        TestSale slipped = node.sale(terms);
        TestSale free = node.sale(terms.put("priceMinor", 0));

        assertThat(check(slipped).result()).isEqualTo(Finding.Result.BLOCKED);
        assertThat(codes(slipped))
                .contains(
                        Finding.Code.DRAFT,
                        Finding.Code.PRODUCT_TWICE,
                        Finding.Code.PRICE_FAR_BELOW,
                        Finding.Code.NO_PICTURE,
                        Finding.Code.ODD_HOUR,
                        Finding.Code.NO_GUESTS);
        assertThat(codes(free)).contains(Finding.Code.PRICE_ZERO);
    }

    @Test
    void aFairStartNeedsTimeForPeopleButNoMail() {
        JsonObject terms = tomorrowAt(20).put("allocation", "fair_start");
        TestSale usual = node.sale(terms);
        assertThat(check(usual).findings())
                .filteredOn(finding -> finding.code() == Finding.Code.FAIR_START)
                .extracting(Finding::values)
                .containsExactly(List.of("900", "90"));
        assertThat(ShopChecks.notices(usual.listing().row(), new ShopChecks.Reach(false, null), 1)
                        .code())
                .isEqualTo(Finding.Code.WINNERS_NOT_TOLD);

        assertThat(codes(node.sale(terms.put("claimSeconds", 29)))).contains(Finding.Code.CLAIM_TOO_SHORT);
        String minuteBefore =
                Instant.parse(terms.getString("startsAt")).minusSeconds(60).toString();
        assertThat(codes(node.sale(terms.put("lobbyOpensAt", minuteBefore)))).contains(Finding.Code.LOBBY_TOO_SHORT);
    }

    @Test
    void aSizeIsCheckedWithItsWholeArticle() {
        JsonObject small = tomorrowAt(20).put("option", "S");
        JsonObject large = small.copy()
                .put("option", "L")
                .put("productId", node.product(9))
                .put("priceMinor", 100);
        Campaign shirt = node.admin()
                .post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Shirt", "kind", "sizes", "sales", JsonArray.of(small, large)))
                .expect(201)
                .as(Campaign.class);

        assertThat(check(new TestSale(node, shirt.sales().getFirst().id()))
                        .findings()
                        .subList(0, 2))
                .extracting(Finding::values)
                .containsExactly(List.of("10"), List.of(shirt.sales().getLast().sku(), "100", "5000"));
    }

    @Test
    void aSaleMustBePayableAndItsWinnersToldInTime() {
        SaleRow plain = node.sale(1).listing().row();
        SaleRow draw =
                node.sale(node.terms(1).put("allocation", "draw")).listing().row();
        String url = "http://127.0.0.1";
        PaymentReadiness stripe = new PaymentReadiness(List.of(PayWith.STRIPE), null, null, false);

        assertThat(List.of(
                        new ShopChecks.Till(
                                new PaymentReadiness(List.of(), PaymentGap.NO_METHOD, null, false), url, true),
                        new ShopChecks.Till(
                                new PaymentReadiness(List.of(), PaymentGap.TOO_SMALL, 2000L, false), url, true),
                        new ShopChecks.Till(stripe, url, false),
                        new ShopChecks.Till(stripe, url, true)))
                .extracting(till -> ShopChecks.payment(plain, till).code())
                .containsExactly(
                        Finding.Code.NO_WAY_TO_PAY,
                        Finding.Code.UNDER_SMALLEST_CHARGE,
                        Finding.Code.NO_PUBLIC_URL,
                        Finding.Code.PAYABLE);
        assertThat(List.of(
                        ShopChecks.notices(plain, new ShopChecks.Reach(false, null), 1),
                        ShopChecks.notices(draw, new ShopChecks.Reach(false, null), 1),
                        ShopChecks.notices(plain, new ShopChecks.Reach(true, 10), 6000),
                        ShopChecks.notices(plain, new ShopChecks.Reach(true, 10), 6001),
                        ShopChecks.notices(draw, new ShopChecks.Reach(true, 10), 6001)))
                .extracting(Finding::code)
                .containsExactly(
                        Finding.Code.WINNERS_NOT_TOLD,
                        Finding.Code.WAITING_WINNERS_NOT_TOLD,
                        Finding.Code.WINNERS_TOLD,
                        Finding.Code.MAIL_TOO_SLOW,
                        Finding.Code.WINNERS_TOLD);
    }
}
