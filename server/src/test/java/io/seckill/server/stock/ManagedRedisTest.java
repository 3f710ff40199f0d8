package io.seckill.server.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.local.LocalCluster;
import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What hosted services and Clusters ask of a client, on a Cluster of this test's own. */
class ManagedRedisTest {
    private static final Pattern COMMAND = Pattern.compile("\\[\\d+ (\\S+)] \"(\\w+)\"(.*)");
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*+)\"");

    @Test
    void scriptsTouchOnlyTheKeysThatTheyDeclareAndNeverAskForInfo() {
        try (TestNode node = TestNode.start(Map.of())) {
            String prefix = node.redis().key("");
            List<String> lines = new CopyOnWriteArrayList<>();
            var client = io.vertx.redis.client.Redis.createClient(
                    node.parts().vertx(), node.environment().get("SECKILL_REDIS_URL"));
            client.connect()
                    .await()
                    .handler(line -> lines.add(line.toString()))
                    .send(Request.cmd(Command.MONITOR))
                    .await();

            TestSale sale = node.sale(node.terms(5).put("captcha", "none"));
            new Till(node).lapse(sale.hold(node.shopper(), 1));
            new Till(node).pay(sale.hold(node.shopper(), 1));
            node.admin()
                    .post(sale.adminPath("/stock"), JsonObject.of("delta", -1))
                    .expect(200);
            node.parts().keeper().rebuild(sale.number());
            sale.settledBooks();
            node.admin().post(sale.adminPath("/end")).expect(200);
            client.close().await();

            List<String> declared = List.of();
            int checked = 0;
            for (String line : lines) {
                Matcher command = COMMAND.matcher(line);
                assertThat(command.find()).as(line).isTrue();
                List<String> words = QUOTED.matcher(command.group(3))
                        .results()
                        .map(word -> word.group(1))
                        .toList();
                if (command.group(1).equals("lua")) {
                    assertThat(command.group(2)).isNotEqualToIgnoringCase("info");
                    List<String> keys = words.stream()
                            .filter(word -> word.startsWith(prefix))
                            .toList();
                    assertThat(keys).as(line).isSubsetOf(declared);
                    checked += keys.size();
                } else if (command.group(2).toLowerCase(Locale.ROOT).startsWith("eval")) {
                    declared = words.subList(2, 2 + Integer.parseInt(words.get(1)));
                }
            }
            assertThat(checked).isGreaterThan(20);
        }
    }

    @Test
    @Slow
    void inAClusterAPurchaseWaitsForAReplica() throws Exception {
        try (LocalCluster cluster = LocalCluster.redisCluster(TestServices.emptyHome("cluster"));
                TestNode node = TestNode.start(Map.of("SECKILL_REDIS_URL", cluster.url()));
                TestNode strict = node.sibling(Map.of("SECKILL_REDIS_REPLICAS", "1"))) {
            cluster.awaitReplication();
            TestSale sale = node.sale(5);
            sale.hold(node.shopper(), 1);

            List<Integer> replicas = IntStream.range(0, cluster.size())
                    .filter(member -> cluster.ask(member, "INFO replication").contains("role:slave"))
                    .boxed()
                    .toList();

            replicas.forEach(replica -> cluster.ask(replica, "CLIENT PAUSE 60000 WRITE"));

            sale.buy(node.shopper()).expect(ErrorCode.UNAVAILABLE);

            // With no replica left a master sells on, unless the settings insist on one.
            for (int replica : replicas) {
                cluster.kill(replica);
            }
            sale.hold(node.shopper(), 1);
            new TestSale(strict, sale.id()).buy(strict.shopper()).expect(ErrorCode.UNAVAILABLE);
        }
    }
}
