package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Service;
import io.seckill.model.ErrorCode;
import io.seckill.model.live.Health;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Revisions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Takes each service away from a node, on services of this test's own. */
class OutageTest {
    private static final int BACKLOG = 5;
    private static LocalServices services;
    private static TestNode node;

    private final TestSale sale = node.sale(100);

    enum Fault {
        KILLED,
        /** Its connections stay open and nothing answers. */
        FROZEN
    }

    @BeforeAll
    static void start() {
        services = LocalServices.start(TestServices.emptyHome("outages"));
        node = TestNode.start(services.environment(), Map.of("SECKILL_MAX_BACKLOG", Integer.toString(BACKLOG)));
    }

    @AfterAll
    static void stop() {
        try {
            node.close();
        } finally {
            services.close();
        }
    }

    private static void during(Fault fault, Service service, Runnable checks) throws IOException, InterruptedException {
        if (fault == Fault.KILLED) {
            services.kill(service);
        } else {
            signal("STOP", service);
        }
        try {
            checks.run();
        } finally {
            if (fault == Fault.KILLED) {
                services.start(service);
            } else {
                signal("CONT", service);
            }
        }
    }

    private static void signal(String name, Service service) throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + services.pid(service)).start();
        assertThat(kill.waitFor()).isZero();
    }

    private void assertReadsGoOn() {
        assertThat(sale.read().id()).isEqualTo(sale.id());
        node.anonymous().get("/api/sales").expect(200);
        node.anonymous().get("/health/live").expect(200);
    }

    private void assertRecovered(int held) {
        sale.hold(node.shopper(), 1);
        Eventually.holds(() -> node.shopper().get("/api/orders").expect(200));
        Eventually.holds(() -> assertThat(node.anonymous()
                        .get("/health/ready")
                        .expect(200)
                        .as(Health.class)
                        .down())
                .isEmpty());
        assertThat(sale.settledBooks().held()).isEqualTo(held + 1);
    }

    @ParameterizedTest
    @CsvSource({"MYSQL, KILLED", "MYSQL, FROZEN", "RABBITMQ, KILLED"})
    void withoutTheLedgerOrTheBrokerPurchasesGoOnUpToTheBacklog(Service service, Fault fault) throws Exception {
        sale.hold(node.shopper(), 1);
        sale.settledBooks();
        Map<Api, String> queued = new LinkedHashMap<>();

        during(fault, service, () -> {
            for (int i = 0; i < BACKLOG; i++) {
                Api shopper = node.shopper();
                queued.put(
                        shopper,
                        Eventually.get(() -> sale.buy(shopper), answer -> answer.status() < 300)
                                .text("orderId"));
            }
            assertThat(sale.buy(node.shopper()).expect(503).header("Retry-After"))
                    .isNotNull();
            queued.forEach((shopper, orderId) ->
                    assertThat(sale.buy(shopper).expect(200).text("orderId")).isEqualTo(orderId));
            assertReadsGoOn();
            if (service == Service.MYSQL) {
                assertLedgerCallsFailWithoutWaiting();
            }
        });

        queued.forEach((shopper, orderId) ->
                assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD));
        assertRecovered(1 + BACKLOG);
    }

    @Test
    void aChangeThatIsCommittedIsConfirmedThoughTheNodeCannotReadItBackYet() {
        AtomicBoolean down = new AtomicBoolean();
        node.parts().revisions().watch("unreadable", _ -> {
            if (down.get()) {
                throw new Outage("MySQL has gone");
            }
        });
        down.set(true);
        try {
            node.database().write(sql -> Revisions.raise(sql, "unreadable"));
            node.admin().post("/api/admin/sales", node.terms(1)).expect(201);
        } finally {
            down.set(false);
        }
        assertRecovered(0);
    }

    /** An open breaker throws the one failure that opened it, without trying. */
    private static void assertLedgerCallsFailWithoutWaiting() {
        node.shopper().get("/api/orders").expect(ErrorCode.UNAVAILABLE);
        Eventually.holds(() -> {
            Outage first =
                    catchThrowableOfType(Outage.class, () -> node.database().update("DO 1"));
            assertThatThrownBy(() -> node.database().update("DO 1")).isSameAs(first);
        });
        node.shopper().get("/api/orders").expect(ErrorCode.UNAVAILABLE);
    }

    @ParameterizedTest
    @EnumSource
    void withoutRedisReadsGoOnAndPurchasesAreRefusedWithoutWaiting(Fault fault) throws Exception {
        Api winner = node.shopper();
        String orderId = sale.hold(winner, 1).orderId();
        Api unsure = node.shopper();

        during(fault, Service.REDIS, () -> {
            Answer refused = sale.buy(unsure).expect(ErrorCode.UNAVAILABLE);
            assertThat(refused.header("Retry-After")).isNotNull();
            Eventually.holds(() -> assertThat(
                            node.parts().gates().outboxLength(sale.number()).failed())
                    .as("a call that has failed by the time it is made")
                    .isTrue());
            sale.buy(unsure).expect(ErrorCode.UNAVAILABLE);
            assertReadsGoOn();
            assertThat(winner.get("/api/orders").expect(200).text()).contains(orderId);
        });

        // The first try may have been waiting in the frozen server, and repeating it must not take a second unit.
        sale.hold(unsure, 1);
        assertRecovered(2);
    }
}
