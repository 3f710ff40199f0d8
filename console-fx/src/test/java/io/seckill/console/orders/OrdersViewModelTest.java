package io.seckill.console.orders;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.StatementLine;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OrdersViewModelTest {
    private final Desk desk = new Desk();
    private final TestSale sale = TestNode.shared().sale(5);
    private final String orderId = sale.hold(TestNode.shared().shopper(), 1).orderId();
    private final OrdersApi orders = desk.workspace().client().orders();
    private final OrdersViewModel model = new OrdersViewModel(desk.workspace());

    @AfterEach
    void leave() {
        desk.close();
    }

    @Test
    void aPaidOrderGetsAnAddressIsShippedAndIsRefunded() {
        command("mark-paid", Map.of("reference", orderId, "shippingMinor", "4"));
        command(
                "correct-address",
                Map.of(
                        "address.recipient",
                        "收件人",
                        "address.phone",
                        "123",
                        "address.line1",
                        "Street 1",
                        "address.city",
                        "Hangzhou",
                        "address.country",
                        "cn"));
        command("ship", Map.of("trackingNumber", "SF-1"));
        command("refund", Map.of());
        OrderDetail detail = orders.get(orderId);
        assertThat(detail.details().address().country()).isEqualTo("CN");
        assertThat(detail.order())
                .extracting(OrderSummary::status, OrderSummary::trackingNumber)
                .containsExactly(OrderStatus.REFUNDED, "SF-1");
        assertThat(orders.statement(sale.id()).lines())
                .extracting(StatementLine::refundedMinor)
                .containsExactly(1400L);
    }

    @Test
    void aWrongAmountIsSaidToBeOwedAndCanBeSettled() {
        command("mark-paid", Map.of("reference", orderId, "amountMinor", "9"));
        assertThat(desk.form().description().get()).contains("Refunds due", "Wrong amount");
        model.markRefunded(
                orders.payments(sale.id(), PaymentState.OWED, null).items().get(0));
        desk.send(desk.form());
        command("cancel-order", Map.of());
        assertThat(orders.payments(sale.id(), PaymentState.OWED, null).items()).isEmpty();
        assertThat(sale.settledBooks().available()).isEqualTo(5);
    }

    private void command(String id, Map<String, String> typed) {
        model.commands(orders.get(orderId)).available().stream()
                .filter(command -> command.id().equals(id))
                .findFirst()
                .orElseThrow()
                .ask()
                .run();
        Form form = desk.form();
        typed.forEach((field, text) -> Desk.type(form, field, text));
        desk.send(form);
    }
}
