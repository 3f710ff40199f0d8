package io.seckill.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.PaymentAttempt;
import io.seckill.model.payment.RefundState;
import io.seckill.model.report.StatementLine;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.StripeShop;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Zones, addresses and the books, with a provider that takes the money. */
class PaidByZoneTest {
    private static final String ZONES = "/api/admin/delivery-zones";

    private final StripeShop shop = StripeShop.shared();
    private final TestSale sale = shop.node.sale(shop.terms(3).put("requiresAddress", true));
    private final StripeShop.Held held = shop.hold(sale);

    PaidByZoneTest() {
        shop.admin
                .send(
                        "PUT",
                        ZONES,
                        new DeliveryZones(List.of(
                                new DeliveryZone("Home", List.of(Area.of("DE")), true, List.of(), 19, true, true),
                                new DeliveryZone(
                                        "Far",
                                        List.of(Area.of("CH")),
                                        true,
                                        List.of(new Fee("EUR", 1500, null)),
                                        8.1,
                                        false,
                                        true))))
                .expect(200);
        held.shopper().post("/api/addresses", in("DE")).expect(200);
    }

    @AfterEach
    void removeZones() {
        shop.admin.send("PUT", ZONES, DeliveryZones.NONE).expect(200);
    }

    private static DeliveryDetails in(String country) {
        return new DeliveryDetails(new PostalAddress("Ann", "1", country, null, "Town", "1 Road", null, null), null);
    }

    private static Answer patiently(Supplier<Answer> call) {
        return Eventually.get(call::get, answer -> answer.status() != 503);
    }

    @Test
    void aNewAddressClosesThePaymentThatWasPricedForTheOldOne() {
        String cheap = held.start();
        String path = held.path("/delivery-details");
        shop.node.shopper().send("PUT", path, in("CH")).expect(ErrorCode.NOT_FOUND);
        held.shopper()
                .send("PUT", path, new DeliveryDetails(in("DE").address(), new InvoiceDetails("Ann Ltd", null, null)))
                .expect(200);
        assertThat(shop.money(held).attempts())
                .extracting(PaymentAttempt::state)
                .containsExactly(AttemptState.OPEN);

        patiently(() -> held.shopper().send("PUT", path, in("CH"))).expect(200);

        assertThat(shop.stripe.pay(cheap)).isFalse();
        assertThat(shop.stripe.pay(held.start())).isTrue();
        shop.await(held, OrderStatus.PAID);
        assertThat(shop.till.statement(sale).lines())
                .containsExactly(new StatementLine("EUR", 1, 2703, 2703, 0, 0, 1000, 1500, 203));
    }

    @Test
    void partialRefundsLeaveAStatementThatAddsUp() {
        assertThat(shop.stripe.pay(held.start())).isTrue();
        shop.await(held, OrderStatus.PAID);
        String refunds = "/api/admin/payments/"
                + shop.till.detail(held.order()).payments().getFirst().id() + "/refunds";

        // The second ends the order, though the shop keeps half of its money.
        for (JsonObject refund :
                List.of(JsonObject.of("amountMinor", 200), JsonObject.of("amountMinor", 300, "restock", true))) {
            assertThat(shop.admin.post(refunds, refund).status()).isBetween(200, 299);
            shop.awaitMoney(
                    held, money -> money.refunds().stream().allMatch(each -> each.state() == RefundState.SUCCEEDED));
            assertThat(shop.till.statement(sale).lines())
                    .allSatisfy(line -> assertThat(line.keptGoodsMinor()).isEqualTo(line.keptMinor()));
        }

        assertThat(shop.till.statement(sale).lines())
                .containsExactly(new StatementLine("EUR", 1, 1000, 500, 500, 0, 500, 0, 0));
        assertThat(shop.till.csv(sale.adminPath("/payments.csv")).getFirst().toMap())
                .containsEntry("includedTax", "1.60")
                .containsEntry("refunded", "5.00");
        assertThat(shop.admin
                        .node()
                        .database()
                        .ids("SELECT included_tax_minor FROM turnover WHERE sale_id = ?", sale.number()))
                .as("what the accounts read")
                .containsExactly(160L);
    }

    @Test
    void erasureClosesAPaymentThatHasBegun() {
        String page = held.start();

        patiently(() -> shop.admin.post("/api/admin/shoppers/"
                        + Ids.SHOPPER.format(held.shopper().shopperId()) + "/erase"))
                .expect(204);

        assertThat(shop.stripe.pay(page)).isFalse();
        assertThat(shop.till.status(held.order())).isEqualTo(OrderStatus.CANCELLED);
    }
}
