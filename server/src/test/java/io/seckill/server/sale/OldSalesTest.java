package io.seckill.server.sale;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.order.Order;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OldSalesTest {
    @Test
    void aSaleThatEndedLongAgoLeavesMemoryAndIsStillThereForWhoeverAsks() {
        TestNode node = TestNode.shared();
        TestSale sale = node.sale(5);
        Api shopper = node.shopper();
        Order order = sale.hold(shopper, 1);
        new Till(node).pay(order);
        node.admin().post(sale.adminPath("/end")).expect(200);
        long earlier = 2 * Offers.KEPT_AFTER_END.toMillis();

        node.parts().ledger().onSale(sale.number(), (books, row) -> {
            books.sql()
                    .update(
                            "UPDATE sales SET starts_at = starts_at - ?, ends_at = ends_at - ? WHERE id = ?",
                            earlier,
                            earlier,
                            row.id());
            books.publish(row.id());
            return row;
        });

        try (TestNode later = node.sibling(Map.of())) {
            for (TestNode each : List.of(node, later)) {
                Eventually.holds(() ->
                        assertThat(each.parts().offers().find(sale.number())).isNull());
            }
            assertThat(sale.read().state()).isEqualTo(SaleState.ENDED);
            assertThat(shopper.on(later)
                            .get(sale.orderPath(order.orderId()))
                            .expect(200)
                            .text("status"))
                    .isEqualTo("paid");
        }
    }
}
