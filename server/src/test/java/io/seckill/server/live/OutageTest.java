package io.seckill.server.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Service;
import io.seckill.model.ErrorCode;
import io.seckill.model.live.Health;
import io.seckill.model.live.Health.Persistence;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.Outcomes;
import io.seckill.model.live.Series;
import io.seckill.model.live.StockLevels;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.fixture.TestServices;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@Slow
class OutageTest {
    private static Health ready(TestNode node) {
        return node.anonymous().get("/health/ready").expect(200).as(Health.class);
    }

    @Test
    void healthAndTheStreamSayWhatIsDownAndGoOn() {
        try (LocalServices services = LocalServices.start(TestServices.emptyHome("live"));
                TestNode node = TestNode.start(services.environment(), Map.of())) {
            TestSale sale = node.sale(node.terms(10).put("maxQuantity", 3));
            Eventually.holds(
                    () -> assertThat(ready(node)).isEqualTo(new Health(List.of(), Persistence.ALWAYS, List.of())));
            node.redis().call(Command.CONFIG, "SET", "appendfsync", "everysec").await();
            try (Watcher watcher = new Watcher(node, sale.id())) {
                watcher.until(frame -> frame.stock() != null);
                withoutMysqlAndRabbitMq(services, node, sale, watcher);
                withoutRedis(services, node, sale, watcher);
            }
            services.start(Service.REDIS);
            services.start(Service.MYSQL);
            Eventually.holds(() -> {
                assertThat(ready(node).down()).containsExactly(Health.Service.RABBITMQ);
                Outcomes kept = node.admin()
                        .get(sale.adminPath("/series"))
                        .expect(200)
                        .as(Series.class)
                        .requests();
                assertThat(kept).isEqualTo(new Outcomes(1, 0, 0, 0, 0, 0, 0, 1, 0));
            });
        }
    }

    private static void withoutMysqlAndRabbitMq(LocalServices services, TestNode node, TestSale sale, Watcher watcher) {
        services.kill(Service.RABBITMQ);
        services.kill(Service.MYSQL);
        sale.buy(node.shopper(), 3).expect(202);
        Eventually.holds(() -> assertThat(ready(node))
                .isEqualTo(new Health(
                        List.of(Health.Service.MYSQL, Health.Service.RABBITMQ), Persistence.DELAYED, List.of())));

        LiveFrame frame = watcher.until(each -> each.queueLagMillis() > 1000);
        assertThat(frame.stock()).isEqualTo(new StockLevels(7, 3, 0, 0, 0));
        assertThat(Watcher.client(node).status()).satisfies(status -> {
            assertThat(status.backlog()).isOne();
            assertThat(status.mysqlStatements()).isNull();
        });
        assertThat(MetricsTest.value(node, "seckill_service_up{service=\"mysql\"}"))
                .isZero();
    }

    private static void withoutRedis(LocalServices services, TestNode node, TestSale sale, Watcher watcher) {
        services.kill(Service.REDIS);
        Answer refused = Eventually.get(() -> node.anonymous().get("/health/ready"), answer -> answer.status() != 200);
        assertThat(refused.expect(ErrorCode.UNAVAILABLE).text("detail"))
                .isEqualTo("This node cannot reach mysql, redis, rabbitmq");
        node.anonymous().get("/health/live").expect(200);

        sale.buy(node.shopper()).expect(503);
        assertThat(watcher.until(frame -> frame.requests().unavailable() == 1).down())
                .contains(Health.Service.REDIS);
        assertThat(Watcher.client(node).status().nodes()).hasSize(1);
    }
}
