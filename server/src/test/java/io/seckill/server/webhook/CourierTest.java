package io.seckill.server.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Courier;
import io.seckill.server.channel.Targets;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.partner.Signatures;
import io.vertx.core.Vertx;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CourierTest {
    private static final Targets LOOPBACK = new Targets("127.0.0.1");

    private final Vertx vertx = TestNode.shared().parts().vertx();

    @AutoClose
    private final Receiver receiver = new Receiver();

    static List<Attempt> send(Vertx vertx, Targets targets, Receiver to, int count) {
        Courier courier = new Courier(vertx, targets, Duration.ofSeconds(15));
        String deployment = vertx.deployVerticle(courier).await();
        List<Courier.Letter> letters = IntStream.range(0, count)
                .mapToObj(number -> new Courier.Letter("d_" + number, "{}"))
                .toList();
        try {
            return courier.send(URI.create(to.url()), new Signatures(Signatures.newSecret()), 0, letters)
                    .await();
        } finally {
            vertx.undeploy(deployment).await();
        }
    }

    @Test
    void aFailureEndsTheRoundWithTheLettersThatWereUnderWay() {
        receiver.status = 500;

        List<Attempt> attempts = send(vertx, LOOPBACK, receiver, 3 * Courier.AT_ONCE);

        assertThat(attempts).hasSize(Courier.AT_ONCE).containsOnly(Attempt.answered(500));
        assertThat(receiver.received)
                .extracting(Receiver.Received::id)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, Courier.AT_ONCE)
                        .mapToObj(number -> "d_" + number)
                        .toList());
    }
}
