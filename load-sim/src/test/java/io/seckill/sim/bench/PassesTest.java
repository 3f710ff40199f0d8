package io.seckill.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.client.HttpConnection;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PassesTest {
    @Test
    void aNodeSellsToTheBenchmarksShoppersPastThePictureCaptcha() throws IOException {
        Vertx vertx = Vertx.vertx();
        try (TestNode node = TestNode.start(Map.of());
                HttpConnection connection = new HttpConnection(node.url().getPort())) {
            TestSale sale = node.sale(node.terms(1).put("captcha", "image"));
            node.admin().post(sale.adminPath("/preload")).expect(200);
            Passes passes = new Passes(vertx, node.environment().get("SECKILL_SECRET"));
            Shopper shopper = new Shopper(sale.id(), passes.token(7), passes.path(sale.id(), 7), Shopper.addressOf(1));

            connection.send(shopper.buy());
            connection.send(shopper.awaitOrder(Lone.acceptedOrderId(connection.receive()), 30));

            assertThat(connection.receive().field("status")).isEqualTo("held");
        } finally {
            vertx.close().await();
        }
    }
}
