package io.seckill.console.orders;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.StatementLine;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void aWrongAmountIsSaidToBeOwedAndTheOrderCanBeCancelled() {
        command("mark-paid", Map.of("reference", orderId, "amountMinor", "9"));
        assertThat(desk.form().description().get()).contains("as owed", "Wrong amount");

        command("cancel-order", Map.of());
        assertThat(orders.payments(sale.id(), PaymentState.OWED, null).items()).hasSize(1);
        assertThat(sale.settledBooks().available()).isEqualTo(5);
    }

    @Test
    void eachBulkActionTakesTheTickedOrdersThatItFits(@TempDir Path folder) throws IOException {
        List<String> paid = Stream.generate(
                        () -> sale.hold(TestNode.shared().shopper(), 1).orderId())
                .limit(2)
                .toList();
        paid.forEach(id -> orders.pay(id, new NewPayment(id, 1000, 0, 0, null)));
        Selection selection = model.selection();
        Runnable tickAll = () -> {
            selection.ticked().clear();
            selection.tickAll(new OrderFilter(sale.id(), null, null));
            desk.until(() -> selection.ticked().size() == 3);
        };
        tickAll.run();
        desk.desktop().willChoose(folder.resolve("slips.html"));
        model.printTicked();
        desk.until(() -> !desk.desktop().browsed().isEmpty());
        assertThat(Files.readString(Path.of(desk.desktop().browsed().getFirst())))
                .contains(paid)
                .doesNotContain(orderId);

        selection.ship();
        assertThat(desk.form().title()).isEqualTo("Mark 2 orders as shipped?");
        desk.send(desk.form());
        assertThat(orders.statement(sale.id()).shippedOrders()).isEqualTo(2);
        tickAll.run();
        selection.refund();
        assertThat(desk.form().description().get()).contains("20.00", "left as they are: 1");
        desk.send(desk.form());
        tickAll.run();
        orders.pay(orderId, new NewPayment(orderId, 1000, 0, 0, null));
        selection.cancel();
        desk.send(desk.form());

        assertThat(selection.ticked()).as("the order that was paid meanwhile").containsOnlyKeys(orderId);
        assertThat(orders.search(new OrderFilter(sale.id(), null, null), null).items())
                .extracting(OrderSummary::status)
                .containsExactly(OrderStatus.REFUNDED, OrderStatus.REFUNDED, OrderStatus.PAID);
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
