package io.seckill.server.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.client.AdminClient;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.report.StatementLine;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.StripeShop;
import io.seckill.server.payment.StripeShop.Held;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchesThroughProviderTest {
    private final StripeShop shop = StripeShop.shared();
    private final OrdersApi api =
            AdminClient.withToken(shop.node.url(), shop.admin.token()).orders();

    private static List<String> ids(Held... orders) {
        return Stream.of(orders).map(held -> held.order().orderId()).toList();
    }

    @Test
    void refundsAreSentOnceAndPaymentsThatWereBegunAreClosed() {
        TestSale sale = shop.sale(4);
        Held one = shop.paid(sale);
        Held other = shop.paid(sale);
        Held paying = shop.hold(sale);
        Held idle = shop.hold(sale);
        String page = paying.start();

        assertThat(api.cancelAll(ids(paying, idle))).isEqualTo(new BatchOutcome(2, List.of()));
        assertThat(api.refundAll(ids(one, other), true)).isEqualTo(new BatchOutcome(2, List.of()));
        api.refundAll(ids(one, other), true);

        assertThat(shop.stripe.pay(page)).isFalse();
        assertThat(shop.till.status(paying.order())).isEqualTo(OrderStatus.CANCELLED);
        for (Held refunded : List.of(one, other)) {
            assertThat(shop.awaitMoney(
                                    refunded,
                                    money -> money.payments().getFirst().state() == PaymentState.REFUNDED)
                            .refunds())
                    .hasSize(1);
        }
        assertThat(shop.till.statement(sale).lines())
                .extracting(StatementLine::refundedMinor)
                .containsExactly(2000L);
        assertThat(sale.settledBooks().available()).isEqualTo(4);
    }
}
