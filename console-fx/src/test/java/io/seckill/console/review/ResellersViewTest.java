package io.seckill.console.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.fixture.User;
import io.seckill.console.form.Switch;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.review.BuyerGroup;
import io.seckill.server.delivery.Resellers;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResellersViewTest {

    /** The first two are paid. */
    private static List<Order> oneAddress(TestSale sale, int accounts) {
        List<Order> orders = IntStream.range(0, accounts)
                .mapToObj(i -> sale.hold(Resellers.shopper(sale.node(), Resellers.spelling(i)), 1))
                .toList();
        orders.subList(0, 2).forEach(new Till(sale.node())::pay);
        return orders;
    }

    @Test
    void theConfirmationStatesWhatThenHappensAndAnUntickedOrderIsSpared() {
        TestSale sale = TestNode.shared().sale(9);
        List<Order> orders = oneAddress(sale, 4);
        try (Desk desk = new Desk()) {
            ResellersViewModel model = new ResellersViewModel(desk.workspace());
            model.refresh();
            desk.until(() -> desk.workspace().saleBook().sale(sale.id()).isPresent());
            model.sale().choose(sale.id());
            desk.until(() -> model.review().get().isPresent());
            BuyerGroup group = model.review().get().orElseThrow().items().getFirst();
            assertThat(ReviewWords.reasons(group)).isEqualTo("4 orders go to one address, however it is written.");

            model.include(group.orders().getLast(), false);
            model.remove(group);
            Switch refund = (Switch) Desk.field(desk.form(), "refund");
            refund.on().set(false);
            assertThat(desk.form().description().get())
                    .doesNotContain("refunded")
                    .contains("stock: 1", "as they are: 3");
            refund.on().set(true);
            assertThat(desk.form().description().get().lines())
                    .containsExactly(
                            "Accounts banned: 3",
                            "Unpaid orders cancelled: 1",
                            "Paid orders refunded: 2, worth €20.00",
                            "Of that, yours to send back, since no built-in provider took it: €20.00",
                            "Units that go to the line, or else back to stock: 3",
                            "Orders of the group that stay as they are: 1");
            desk.send(desk.form());

            desk.until(() -> model.review().get().orElseThrow().items().isEmpty());
        }
        assertThat(orders)
                .extracting(new Till(sale.node())::status)
                .containsExactly(OrderStatus.REFUNDED, OrderStatus.REFUNDED, OrderStatus.CANCELLED, OrderStatus.HELD);
    }

    @Test
    @Slow
    void theScreenFitsALaptopInBothLanguages(@TempDir Path home) throws Exception {
        try (TestNode node = TestNode.start(Map.of());
                User user = User.beside(node, home).onLaptop()) {
            TestSale sale = node.sale(200);
            oneAddress(sale, 12);
            Stream.of("ann+1@example.com", "ann+2@example.com")
                    .forEach(email -> sale.hold(Resellers.withEmail(node.shopper(), email), 1));
            for (String language : List.of("en", "zh")) {
                user.click("go-resellers").holdsRows("buyer-groups", 2).holdsRows("grouped-orders", 12);
                assertThat(user.screenshot(language + "-resellers").layoutFaults())
                        .isEmpty();
                assertThat(user.unnamedControls()).isEmpty();
                assertThat(user.click("remove-group")
                                .finds("ban")
                                .screenshot(language + "-resellers-removal")
                                .layoutFaults())
                        .isEmpty();
                if (language.equals("en")) {
                    user.click("cancel").findsNo("ban").click("language").sees("首页");
                }
            }
            user.click("submit").sees("以下订单仍需您处理。");
        }
    }
}
