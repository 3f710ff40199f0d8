package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.ServiceUrl;
import io.vertx.rabbitmq.RabbitMQOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerTest {
    private static RabbitMQOptions read(String url) {
        return Broker.options(
                ServiceUrl.parse(url, "amqps?"), TestNode.shared().parts().settings());
    }

    @ParameterizedTest
    @CsvSource({
        "amqp://shop:secret@rabbit_1:5673/sales, shop, secret, rabbit_1, 5673, sales",
        "amqp://shop:p@ss:w@rd@broker, shop, p@ss:w@rd, broker, 5672, /",
        "amqps://shop:a%2Fb+c@broker/%2F, shop, a/b+c, broker, 5671, /",
        "amqp://shop:secret@[::1]:5673/, shop, secret, ::1, 5673, /"
    })
    void aUrlIsReadAsItWasMeant(String url, String user, String password, String host, int port, String virtualHost) {
        assertThat(read(url))
                .extracting(
                        RabbitMQOptions::getUser,
                        RabbitMQOptions::getPassword,
                        RabbitMQOptions::getHost,
                        RabbitMQOptions::getPort,
                        RabbitMQOptions::getVirtualHost)
                .containsExactly(user, password, host, port, virtualHost);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "amqp://",
                "amqp://shop:secret@",
                "amqp://shop:secret@broker:port",
                "http://broker",
                "amqp://shop:100%@broker"
            })
    void oneThatCannotBeReadIsRefusedAndNeverMeansGuestOnLocalhost(String url) {
        assertThatThrownBy(() -> read(url)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theHeartbeatIsInTheRangeThatRabbitMqAdvises() {
        assertThat(read("amqp://broker").getRequestedHeartbeat()).isBetween(5, 20);
    }
}
