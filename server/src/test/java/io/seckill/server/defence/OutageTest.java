package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Service;
import io.seckill.model.ErrorCode;
import io.seckill.model.StaffSignIn;
import io.seckill.model.live.Health;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Revisions;
import io.seckill.server.stock.Attempt;
import io.seckill.server.stock.Verdict;
import io.vertx.redis.client.Command;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Takes each service away from a node, or cripples it, on services of this test's own. */
@Slow
class OutageTest {
    private static final int BACKLOG = 5;
    private static final String PASSWORD = "a staff password";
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
        node = TestNode.start(
                services.environment(),
                Map.of("SECKILL_MAX_BACKLOG", Integer.toString(BACKLOG), "SECKILL_ADMIN_PASSWORD", PASSWORD));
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

    @Test
    void aNodeStartsThoughItsFirstCallMissesItsDeadline() {
        node.redis().call(Command.CLIENT, "PAUSE", 3500).await();

        try (TestNode second = node.sibling(Map.of("SECKILL_ROLE", "api"))) {
            Eventually.holds(() -> second.anonymous().get("/health/ready").expect(200));
        }
        assertRecovered(0);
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
    @EnumSource
    void withoutTheLedgerPurchasesGoOnUpToTheBacklog(Fault fault) throws Exception {
        sale.hold(node.shopper(), 1);
        sale.settledBooks();
        Map<Api, String> queued = new LinkedHashMap<>();

        during(fault, Service.MYSQL, () -> {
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
            assertLedgerCallsFailWithoutWaiting();
        });

        queued.forEach((shopper, orderId) ->
                assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD));
        assertRecovered(1 + BACKLOG);
    }

    @Test
    void withoutTheBrokerOrdersAreStoredFromTheOutbox() throws Exception {
        during(Fault.KILLED, Service.RABBITMQ, () -> {
            sale.hold(node.shopper(), 1);
            Eventually.holds(() -> assertThat(health().down()).containsExactly(Health.Service.RABBITMQ));
            sale.hold(node.shopper(), 1);
        });
        assertRecovered(2);
    }

    @Test
    void aBrokersAlarmIsNamedAndOrdersAreStoredWithoutIt() {
        services.setRabbitMqAlarm(true);
        try {
            sale.hold(node.shopper(), 1);
            Eventually.holds(() -> assertThat(health().troubles()).containsExactly(Trouble.Kind.RABBITMQ_DISK_ALARM));
            sale.hold(node.shopper(), 1);
        } finally {
            services.setRabbitMqAlarm(false);
        }
        assertRecovered(2);
    }

    @Test
    void connectionsToAMysqlThatTurnsReadOnlyAreDropped() {
        long before = node.database().call(sql -> sql.number("SELECT CONNECTION_ID()"));
        long newest = node.database().call(sql -> sql.number("SELECT MAX(id) FROM information_schema.processlist"));
        Api shopper = node.shopper();
        String orderId;

        services.setMysqlReadOnly(true);
        try {
            orderId = sale.buy(shopper).expect(202).text("orderId");
            Eventually.holds(() -> assertThat(health().troubles()).contains(Trouble.Kind.MYSQL_READ_ONLY));
            assertThat(health().down()).contains(Health.Service.MYSQL);
        } finally {
            services.setMysqlReadOnly(false);
        }

        assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
        assertRecovered(1);
        assertThat(node.database().<Long>call(sql -> sql.number("SELECT CONNECTION_ID()")))
                .isGreaterThan(Math.max(before, newest));
    }

    /** A full table in memory gives the very error that a full disk does. */
    @Test
    void aFullDiskIsNamedAndTheNodeIsNotReady() {
        node.database().update("CREATE TABLE disk (filler CHAR(200)) ENGINE = MEMORY MAX_ROWS = 1");
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 20; i++) {
                        node.database().update("INSERT INTO disk SELECT '' FROM information_schema.collations");
                    }
                })
                .isInstanceOf(Outage.class);
        Api shopper = node.shopper();
        String orderId;

        ddl("CREATE TRIGGER needs_room BEFORE INSERT ON orders FOR EACH ROW INSERT INTO disk VALUES ('')");
        try {
            Eventually.holds(OutageTest::health);
            orderId = sale.buy(shopper).expect(202).text("orderId");
            Eventually.holds(() -> assertThat(
                            node.anonymous().get("/health/ready").expect(503).text("detail"))
                    .isEqualTo("MySQL's disk is full"));
        } finally {
            ddl("DROP TRIGGER needs_room");
        }

        assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
        assertRecovered(1);
    }

    @Test
    void atMaxmemoryStaffSignInPauseAndEnd() {
        TestSale ending = node.sale(10);
        ending.hold(node.shopper(), 1);
        SaleRow paused = sale.listing().row();

        node.redis().call(Command.CONFIG, "SET", "maxmemory", 1).await();
        try {
            Eventually.holds(() -> assertThat(
                            node.anonymous().get("/health/ready").expect(503).text("detail"))
                    .isEqualTo("Redis is at its maxmemory"));
            sale.buy(node.shopper()).expect(ErrorCode.UNAVAILABLE);
            Api staff = new Api(
                    node,
                    node.anonymous()
                            .post("/api/admin/sessions", new StaffSignIn("admin", PASSWORD))
                            .expect(200)
                            .text("accessToken"));
            staff.post(sale.adminPath("/pause")).expect(200);
            assertThat(staff.post(ending.adminPath("/end")).expect(200).text("state"))
                    .isEqualTo("ended");
        } finally {
            node.redis().call(Command.CONFIG, "SET", "maxmemory", 0).await();
        }

        // Asked of the gate itself, which the node's own copy of the sale would spare.
        assertThat(node.parts()
                        .stock()
                        .reserve(new Attempt(paused, 7, 1, false))
                        .await())
                .isEqualTo(new Verdict.Refused(ErrorCode.PAUSED));
        node.admin().post(sale.adminPath("/resume")).expect(200);
        assertRecovered(0);
    }

    private static Health health() {
        return node.anonymous().get("/health/ready").expect(200).as(Health.class);
    }

    private static void ddl(String statement) {
        Eventually.holds(
                () -> assertThatCode(() -> node.database().update(statement)).doesNotThrowAnyException());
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
        TestSale paused = node.sale(1);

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
            assertThat(node.admin()
                            .post(paused.adminPath("/pause"))
                            .expect(ErrorCode.UNAVAILABLE)
                            .text("detail"))
                    .contains("may not be in force");
        });

        // The first try may have been waiting in the frozen server, and repeating it must not take a second unit.
        sale.hold(unsure, 1);
        assertRecovered(2);
    }
}
