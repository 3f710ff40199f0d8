package io.seckill.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.seckill.model.live.Trouble;
import io.seckill.model.order.Order;
import io.seckill.model.payment.PaymentOutcome;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.order.Expiry;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The node is a worker, which gives no pulse. The test gives it, on a connection whose clock it sets an hour back; the
 * sale and its hold are moved there too, with ten and five minutes to go.
 */
class PulseTest {
    private static final long HOUR = 3_600_000;
    private static final Duration LEEWAY = Duration.ofSeconds(90);

    private static TestNode node;

    private final Troubles troubles = new Troubles();
    private final Database connection =
            new MySql(node.parts().vertx(), node.parts().settings(), troubles).database(1);
    private final Api shopper = node.shopper();
    private Pulse pulse;
    private TestSale sale;
    private Order order;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_ROLE", "worker"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private Pulse newPulse() {
        return new Pulse(node.parts().keeper().ledger(connection), troubles);
    }

    @BeforeEach
    void sellAnHourAgo() {
        connection.update("SET timestamp = ?", (System.currentTimeMillis() - HOUR) / 1000);
        pulse = newPulse();
        pulse.beat();
        sale = node.sale(node.terms(2)
                .put("paymentWindowSeconds", 900)
                .put("endsAt", Instant.now().plusSeconds(600).toString()));
        order = sale.hold(shopper, 1);
        new Till(node).dueIn(order, 300_000 - HOUR);
        node.parts().ledger().onSale(sale.number(), (books, row) -> {
            books.sql()
                    .update(
                            "UPDATE sales SET starts_at = starts_at - ?, ends_at = ends_at - ? WHERE id = ?",
                            2 * HOUR,
                            HOUR,
                            row.id());
            return books.publish(row.id());
        });
        // Whatever the sweeps do before the gap is accounted for, they have now done.
        new Expiry(
                        node.database(),
                        node.parts().clock(),
                        node.parts().ledger(),
                        node.parts().desk().isolation("Expiring", 1))
                .expireDue(0);
        connection.update("SET timestamp = DEFAULT");
    }

    private void assertHasFiveMinutesAndIsPaid() {
        Eventually.holds(() -> assertThat(sale.result(shopper, order.orderId()).expiresAt())
                .isCloseTo(Instant.now().plusSeconds(300), within(LEEWAY)));
        assertThat(new Till(node).pay(order).outcome()).isEqualTo(PaymentOutcome.PAID);
    }

    @Test
    void aHoldGetsAnOutageBackAndTheSaleEndsOnTime() {
        newPulse().beat();

        assertHasFiveMinutesAndIsPaid();
        Eventually.holds(() -> assertThat(sale.settledBooks().returned()).isOne());
        assertThat(troubles.current()).isEmpty();
    }

    @Test
    void aStepOfTheClockIsNoticedAndTakesTimeFromNeitherTheHoldNorTheSale() {
        pulse.beat();

        assertHasFiveMinutesAndIsPaid();
        assertThat(sale.read().endsAt()).isCloseTo(Instant.now().plusSeconds(600), within(LEEWAY));
        sale.hold(node.shopper(), 1);
        assertThat(troubles.current()).containsExactly(new Trouble(Trouble.Kind.CLOCK_STEPPED, null));
    }
}
