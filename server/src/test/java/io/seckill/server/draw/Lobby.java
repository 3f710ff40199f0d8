package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.draw.DrawCheck;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A fair start with those who have entered it. */
final class Lobby {
    final TestSale sale;
    private final Map<String, Api> shoppers = new LinkedHashMap<>();

    Lobby(TestSale sale) {
        this.sale = sale;
    }

    /** Gives the order's id. A gate that is being rebuilt is asked again. */
    String join(Api shopper, int quantity, OrderStatus expected) {
        Purchase purchase = Eventually.get(() -> sale.buy(shopper, quantity), answer -> answer.status() != 503)
                .expect(202)
                .as(Purchase.class);
        assertThat(purchase.status()).isEqualTo(expected);
        shoppers.put(purchase.orderId(), shopper);
        return purchase.orderId();
    }

    Lobby enter(int count, int quantity) {
        for (int i = 0; i < count; i++) {
            join(sale.node().shopper(), quantity, OrderStatus.ENTERED);
        }
        return this;
    }

    /** Gives the lobby's orders by rank, once the line is served. */
    List<Order> start() {
        sale.start();
        return byRank();
    }

    List<Order> byRank() {
        Eventually.get(() -> sale.node().parts().offers().get(sale.number()).row(), row -> !row.awaitsLine());
        return orders().stream()
                .filter(order -> order.rank() != null)
                .sorted(Comparator.comparing(Order::rank))
                .toList();
    }

    List<Order> orders() {
        return shoppers.keySet().stream().map(this::read).toList();
    }

    Api shopperOf(Order order) {
        return shoppers.get(order.orderId());
    }

    /** Once it is stored. */
    Order read(String orderId) {
        return Eventually.get(() -> sale.result(shoppers.get(orderId), orderId), order -> order.createdAt() != null);
    }

    Order awaitTurn(String orderId) {
        return Eventually.get(() -> read(orderId), order -> order.claimBy() != null);
    }

    Answer post(Order order, String action) {
        return shopperOf(order).post(sale.orderPath(order.orderId()) + "/" + action);
    }

    DrawCheck.Report check() throws IOException, InterruptedException {
        return new DrawCheck().check(sale.node().url().resolve("/api/sales/" + sale.id()));
    }
}
