package io.seckill.server.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.local.LocalCluster;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.ServiceUrl;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A master that was replaced but still runs must not be sold from, nor rebuilt from. */
@Slow
class SentinelTest {
    private static final int MASTER = 0;

    private LocalCluster redis;

    @BeforeEach
    void start() throws Exception {
        redis = LocalCluster.redisSentinel(TestServices.emptyHome("sentinel"));
    }

    @AfterEach
    void stop() throws Exception {
        redis.close();
    }

    @Test
    void aNodeLeavesAReplacedMasterThatStillAnswers() {
        try (TestNode node = TestNode.start(Map.of("SECKILL_REDIS_URL", redis.url()))) {
            // So that the Sentinels can never make a replica of it, which would also drop its clients.
            assertThat(redis.ask(MASTER, "ACL SETUSER default -replicaof -slaveof"))
                    .doesNotContain("-ERR");
            String replaced = port(redis.ask(MASTER, "INFO server"));

            ServiceUrl.Host sentinel =
                    ServiceUrl.parse(redis.url(), "redis-sentinel").hosts().getFirst();
            var operator = io.vertx.redis.client.Redis.createClient(
                    node.parts().vertx(), "redis://127.0.0.1:" + sentinel.port());

            Eventually.holds(() -> assertThat(
                            operator.send(Request.cmd(Command.SENTINEL, "failover", LocalCluster.SENTINEL_MASTER))
                                    .map(true)
                                    .otherwise(false)
                                    .await())
                    .isTrue());

            Eventually.get(() -> portOf(node.redis()), now -> !now.isEmpty() && !now.equals(replaced));
            assertThat(redis.ask(MASTER, "INFO replication")).contains("role:master");
            TestSale sale = node.sale(1);
            Api shopper = node.shopper();
            String order = Eventually.get(() -> sale.buy(shopper), answer -> answer.status() < 300)
                    .text("orderId");
            Eventually.holds(
                    () -> assertThat(sale.result(shopper, order).status()).isEqualTo(OrderStatus.HELD));
        }
    }

    @Test
    void aMasterWithNoReplicaCannotRaiseAnEpoch() throws Exception {
        try (TestNode node = TestNode.start(Map.of("SECKILL_REDIS_URL", redis.url()))) {
            TestSale sale = node.sale(1);
            node.parts().keeper().preload(sale.number());
            long before = epoch(sale);
            redis.kill(1);
            redis.kill(2);

            assertThatThrownBy(() -> node.parts().keeper().rebuild(sale.number()))
                    .isInstanceOf(Outage.class);

            assertThat(epoch(sale)).isEqualTo(before);
        }
    }

    private static long epoch(TestSale sale) {
        return sale.node().database().call(sql -> sql.number("SELECT epoch FROM gates WHERE id = ?", sale.number()));
    }

    /** Empty between two connections. */
    private static String portOf(Redis connected) {
        return connected
                .call(Command.INFO, "server")
                .map(info -> port(info.toString()))
                .otherwise("")
                .await();
    }

    private static String port(String info) {
        return info.replaceFirst("(?s).*tcp_port:(\\d+).*", "$1");
    }
}
