package io.seckill.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.local.SecuredServices;
import io.seckill.model.live.Health;
import io.seckill.model.live.Health.Service;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.deploy.Certificates;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Settings;
import io.vertx.redis.client.Command;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A node against services of its own, which demand passwords and TLS. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
@Slow
class SecuredServicesTest {
    private static final String AUTHORITY = "SECKILL_SERVICES_CA";

    @TempDir
    static Path folder;

    private static SecuredServices services;
    private static Certificates strangers;
    private static TestNode node;

    enum Mistake {
        OTHER_AUTHORITY,
        NO_AUTHORITY,
        OTHER_NAME,
        WRONG_PASSWORD
    }

    @BeforeAll
    static void start() throws Exception {
        Certificates certificates = Certificates.generate(folder.resolve("ours"));
        strangers = Certificates.generate(folder.resolve("theirs"));
        services = new SecuredServices(folder.resolve("home"), certificates);
        services.start();
        Map<String, String> settings = new HashMap<>(services.urls());
        settings.put(AUTHORITY, certificates.authority().toString());
        node = TestNode.shared().sibling(with(settings, "SECKILL_NAMESPACE", "secured"));
    }

    @AfterAll
    static void stop() throws Exception {
        try {
            if (node != null) {
                node.close();
            }
        } finally {
            services.stop();
        }
    }

    @Test
    void aPurchaseGoesThroughAllThree() {
        TestSale sale = node.sale(3);
        assertThat(sale.hold(node.shopper(), 1).status()).isEqualTo(OrderStatus.HELD);
        assertThat(sale.settledBooks().held()).isEqualTo(1);
        Eventually.holds(() -> assertThat(down(node)).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "MYSQL, OTHER_AUTHORITY, Cannot use the database.*trust anchors",
        "MYSQL, NO_AUTHORITY, Cannot use the database.*certifica",
        "MYSQL, OTHER_NAME, Cannot use the database.*localhost.* (correspond|match)",
        "MYSQL, WRONG_PASSWORD, Cannot use the database.*Access denied",
        "REDIS, OTHER_AUTHORITY, Redis.*trust anchors",
        "REDIS, NO_AUTHORITY, Redis.*certifica",
        "REDIS, OTHER_NAME, Redis.*matching localhost",
        "REDIS, WRONG_PASSWORD, Redis.*WRONGPASS"
    })
    void aNodeDoesNotStartWith(Service service, Mistake mistake, String message) {
        Map<String, String> settings = mistaken(service, mistake);
        String password =
                URI.create(settings.get(variable(service))).getUserInfo().split(":")[1];
        CommandRun run = CommandRun.of(settings, "serve");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.output()).containsPattern("(?i)^seckill: " + message).doesNotContain("\tat ", password);
    }

    /** A node sells without its broker, so it starts; the broker's log shows who refused whom. */
    @ParameterizedTest
    @EnumSource(names = {"OTHER_AUTHORITY", "NO_AUTHORITY", "OTHER_NAME"})
    void aBrokerIsNotTrustedWith(Mistake mistake) throws IOException {
        int logged = Files.readString(services.brokerLog()).length();
        try (TestNode wary = TestNode.shared().sibling(mistaken(Service.RABBITMQ, mistake))) {
            Eventually.holds(
                    () -> assertThat(Files.readString(services.brokerLog()).substring(logged))
                            .containsPattern("TLS server: .* ALERT"));
            assertThat(down(wary)).containsExactly(Service.RABBITMQ);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "maxmemory-policy, allkeys-lru, noeviction",
        "appendonly, no, yes",
        "appendfsync, everysec, always",
        "no-appendfsync-on-rewrite, yes, no"
    })
    void aRedisThatMayLosePurchasesIsRefused(String name, String unsafe, String safe) {
        node.redis().call(Command.CONFIG, "SET", name, unsafe).await();
        try {
            assertRefused("SECKILL_REDIS_URL", unsafe, "set its " + name + " to " + safe);
        } finally {
            node.redis().call(Command.CONFIG, "SET", name, safe).await();
        }
    }

    @Test
    void aManagedRedisPassesIfItHidesItsSettingsOrItsRiskIsAccepted() {
        node.redis()
                .call(Command.ACL, "SETUSER", "managed", "on", ">pw", "~*", "+@all", "-config")
                .await();
        String managed = node.environment().get("SECKILL_REDIS_URL").replaceFirst("//.*@", "//managed:pw@");
        assertThatNoException().isThrownBy(() -> verifyRedis("SECKILL_REDIS_URL", managed));

        node.redis().call(Command.CONFIG, "SET", "appendonly", "no").await();
        try {
            assertThatThrownBy(() -> verifyRedis("SECKILL_REDIS_URL", managed)).hasMessageContaining("appendonly");
            assertThatNoException().isThrownBy(() -> verifyRedis("SECKILL_REDIS_MAY_LOSE_PURCHASES", "true"));
        } finally {
            node.redis().call(Command.CONFIG, "SET", "appendonly", "yes").await();
        }
    }

    private static void verifyRedis(String name, String value) {
        new RedisServer(node.parts().vertx(), Settings.from(with(node.environment(), name, value))).verify();
    }

    @ParameterizedTest
    @CsvSource({"innodb_flush_log_at_trx_commit, 0", "innodb_flush_log_at_trx_commit, 2", "sync_binlog, 0"})
    void aMysqlThatMayLoseCommitsIsRefused(String name, int unsafe) {
        node.database().update("SET GLOBAL " + name + " = " + unsafe);
        try {
            assertRefused("SECKILL_MYSQL_URL", name + " is " + unsafe, "set its " + name + " to 1");
        } finally {
            node.database().update("SET GLOBAL " + name + " = 1");
        }
    }

    private static void assertRefused(String... words) {
        CommandRun run = CommandRun.of(node.environment(), "serve");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.output()).hasLineCount(1).contains(words);
    }

    /** The other two services are the plain ones, so that each refusal is this service's own. */
    private static Map<String, String> mistaken(Service service, Mistake mistake) {
        String name = variable(service);
        String url = services.urls().get(name);
        Map<String, String> right = with(
                with(TestNode.shared().environment(), name, url),
                AUTHORITY,
                node.environment().get(AUTHORITY));
        return switch (mistake) {
            case OTHER_AUTHORITY -> with(right, AUTHORITY, strangers.authority().toString());
            case NO_AUTHORITY -> with(right, AUTHORITY, "");
            case OTHER_NAME -> with(right, name, url.replace("127.0.0.1", "localhost"));
            case WRONG_PASSWORD -> with(right, name, url.replace("@", "0@"));
        };
    }

    private static String variable(Service service) {
        return "SECKILL_" + service.name() + "_URL";
    }

    private static Iterable<Service> down(TestNode asked) {
        return asked.anonymous()
                .get("/health/ready")
                .expect(200)
                .as(Health.class)
                .down();
    }

    private static Map<String, String> with(Map<String, String> settings, String name, String value) {
        Map<String, String> changed = new HashMap<>(settings);
        changed.put(name, value);
        return changed;
    }
}
