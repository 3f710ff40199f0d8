package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Service;
import io.seckill.model.order.Order;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.payment.Till;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@Slow
class TurnsWithoutRedisTest {
    @Test
    void whileRedisIsDownATurnIsShownAndClaimedAndNoneIsMissed() {
        try (LocalServices services = LocalServices.start(TestServices.emptyHome("turns"));
                TestNode node = TestNode.start(services.environment(), Map.of())) {
            Lobby lobby = new Lobby(node.sale(node.fairStart(2))).enter(3, 1);
            List<Order> byRank = lobby.start();
            Order sleeper = byRank.get(1);

            services.kill(Service.REDIS);

            Eventually.get(() -> node.parts().stock().views().redisDownMillis(), millis -> millis > 0);
            assertThat(lobby.shopperOf(sleeper)
                            .get("/api/sales/" + lobby.sale.id() + "/my-order")
                            .expect(200)
                            .as(Order.class))
                    .isEqualTo(sleeper);
            lobby.post(byRank.getFirst(), "claim").expect(200);
            lobby.sale.line(line -> line.counts().claims() == 1);
            new Till(node).dueIn(sleeper, -1);
            Eventually.holds(() -> assertThat(lobby.read(sleeper.orderId()).claimBy())
                    .isAfter(Instant.now().plusSeconds(30)));
            services.start(Service.REDIS);
        }
    }
}
