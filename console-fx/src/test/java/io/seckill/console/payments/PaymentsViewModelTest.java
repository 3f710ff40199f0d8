package io.seckill.console.payments;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.model.order.Order;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PaymentsViewModelTest {

    private final Desk desk = new Desk();
    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);
    private final TestSale sale = node.sale(2);
    private final Order order = sale.hold(node.shopper(), 1);

    @AfterEach
    void leave() {
        desk.close();
    }

    private Payment payment() {
        return desk.workspace()
                .client()
                .payments()
                .ofOrder(order.orderId())
                .payments()
                .getFirst();
    }

    @Test
    void aPartIsRefundedThenTheWholeSaleAndWhatIsLeftIsSettled() {
        till.pay(order);
        RefundForms.ofPayment(desk.workspace(), payment(), () -> {});
        Desk.type(desk.form(), "amountMinor", "10.01");
        desk.attempt(desk.form());
        assertThat(Desk.field(desk.form(), "amountMinor").error().get()).isNotEmpty();
        Desk.type(desk.form(), "amountMinor", "2.50");
        desk.send(desk.form());
        assertThat(payment())
                .extracting(Payment::state, Payment::refundedMinor)
                .containsExactly(PaymentState.KEPT, 250L);

        node.admin().post(sale.adminPath("/end")).expect(200);
        RefundForms.ofSales(desk.workspace(), List.of(sale.id()), () -> {});
        desk.send(desk.form());
        assertThat(desk.form().description().get()).contains("listed as owed: 1.");

        new PaymentsViewModel(desk.workspace())
                .markRefunded(Eventually.get(this::payment, now -> now.state() == PaymentState.OWED));
        assertThat(desk.form().description().get()).contains("7.50");
        desk.send(desk.form());
        assertThat(payment())
                .extracting(Payment::state, Payment::refundedMinor)
                .containsExactly(PaymentState.REFUNDED, 1000L);
        assertThat(sale.settledBooks().returned()).isEqualTo(2);
    }
}
