package io.seckill.db.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real programs, in a home whose path has spaces and punctuation, and is too long for a Unix socket. */
class LocalServicesTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static Path home;
    private static LocalServices services;

    /** The parent that a test kills. */
    public static void main(String[] args) throws InterruptedException {
        LocalServices.start(Path.of(args[0]));
        Thread.sleep(PATIENCE.toMillis());
    }

    @BeforeAll
    static void start(@TempDir Path temp) {
        home = temp.resolve("it's a $home (with spaces)").resolve("long".repeat(30));
        services = LocalServices.start(home);
    }

    @AfterAll
    static void stop() {
        services.close();
    }

    @Test
    void localEnvIsPrivateAndSafeToSource() throws IOException {
        Path file = EnvFile.in(home);
        assertThat(EnvFile.read(file)).isEqualTo(services.environment());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(Files.readAllLines(file)).allMatch(line -> line.matches("SECKILL_[A-Z_]+=[\\w:/@.%?=]+"));
        assertThat(services.environment().get("SECKILL_SECRET")).hasSizeGreaterThanOrEqualTo(48);
    }

    @Test
    void everyWriteIsFlushedAndNobodyEntersWithoutAPassword() throws SQLException {
        assertThat(query("SELECT @@innodb_flush_log_at_trx_commit")).isEqualTo("1");
        assertThat(redisReplies("CONFIG GET appendfsync", "*2\r\n$11\r\nappendfsync\r\n$6\r\nalways"))
                .isTrue();
        assertThat(Ports.replies(url("REDIS").getPort(), "PING\r\n", "-NOAUTH")).isTrue();
        assertThatThrownBy(() -> connect("root", "")).isInstanceOf(SQLException.class);
    }

    @Test
    void aReadOnlyMysqlRefusesTheNodesAccountUntilItIsWritableAgain() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            String write = "CREATE TABLE written (n INT)";
            services.setMysqlReadOnly(true);
            try {
                assertThatThrownBy(() -> statement.execute(write)).hasFieldOrPropertyWithValue("errorCode", 1290);
            } finally {
                services.setMysqlReadOnly(false);
            }
            statement.execute(write);
        }
        assertThat(query("SELECT COUNT(*) FROM written")).isEqualTo("0");
    }

    @Test
    void theBrokersAlarmIsRaisedAndCleared() {
        Path log = home.resolve("logs/rabbitmq.log");
        services.setRabbitMqAlarm(true);
        await().atMost(PATIENCE).until(() -> Files.readString(log).contains("disk resource limit alarm set"));
        services.setRabbitMqAlarm(false);
        await().atMost(PATIENCE).until(() -> Files.readString(log).contains("disk resource limit alarm cleared"));
    }

    @Test
    void aHomeInUseIsRefusedAndLeftAlone() {
        assertThatThrownBy(() -> LocalServices.start(home))
                .isInstanceOf(LocalServicesException.class)
                .hasMessageContaining(
                        "already in use by process " + ProcessHandle.current().pid());
        assertThat(EnvFile.in(home)).exists();
    }

    @Test
    void aDeadServiceComesBackOnItsPortWithItsData() {
        assertThat(redisReplies("SET survivor 1", "+OK")).isTrue();
        List<Long> before = pidFiles();

        before.forEach(pid -> ProcessHandle.of(pid).orElseThrow().destroyForcibly());

        await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> {
            assertThat(pidFiles()).doesNotContainAnyElementsOf(before);
            assertThat(redisReplies("GET survivor", "$1\r\n1")).isTrue();
            assertThat(query("SELECT 1")).isEqualTo("1");
            assertThat(Ports.replies(url("RABBITMQ").getPort(), "AMQP\0\0\11\1", "\1"))
                    .isTrue();
        });
        assertThat(pidFiles())
                .isEqualTo(Stream.of(Service.values()).map(services::pid).toList());
    }

    @Test
    void aStoppedServiceStaysDownUntilItIsStarted() {
        services.kill(Service.REDIS);
        await().during(Duration.ofMillis(500)).atMost(PATIENCE).until(() -> !redisReplies("PING", "+PONG"));

        services.start(Service.REDIS);
        assertThat(redisReplies("PING", "+PONG")).isTrue();
    }

    @Test
    void aStartAfterAKilledParentEndsTheLeftoversAndFindsItsData() throws Exception {
        Map<String, String> environment = services.environment();
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE kept AS SELECT '秒杀🎉' AS word");
        }
        List<Long> closed = pidFiles();
        List<Boolean> upWhileDependantClosed = new ArrayList<>();
        services.closeFirst(() -> upWhileDependantClosed.add(redisReplies("PING", "+PONG")));
        services.close();
        assertThat(upWhileDependantClosed).containsExactly(true);
        assertThat(closed).noneMatch(LocalServicesTest::runs);
        assertThat(EnvFile.in(home)).doesNotExist();

        Process parent = startInAnotherJvm();
        try {
            await().atMost(PATIENCE).until(() -> Files.exists(EnvFile.in(home)));
            assertThatThrownBy(() -> LocalServices.start(home)).hasMessageContaining("process " + parent.pid());
        } finally {
            parent.destroyForcibly().waitFor();
        }
        List<Long> leftovers = pidFiles();
        assertThat(leftovers).allMatch(LocalServicesTest::runs);

        services = LocalServices.start(home);
        assertThat(leftovers).noneMatch(LocalServicesTest::runs);
        assertThat(services.environment()).isEqualTo(environment);
        assertThat(query("SELECT word FROM kept")).isEqualTo("秒杀🎉");
    }

    @Test
    void dataIsNeverOpenedByAnotherEngine(@TempDir Path other) throws IOException {
        Files.createDirectories(other.resolve("mysql/data"));
        Files.writeString(other.resolve("home.properties"), "mysql.engine=Drizzle\n");

        assertThatThrownBy(() -> LocalServices.start(other)).hasMessageContaining("was made by Drizzle");
        assertThat(other.resolve("mysql/data")).isEmptyDirectory();
    }

    @Test
    void aStrangerWithALeftoversPidIsNotALeftover(@TempDir Path other) throws IOException {
        try (Home open = Home.open(other)) {
            PidFile pidFile = new PidFile(open, "redis");
            Files.writeString(
                    other.resolve("run/redis.pid"), ProcessHandle.current().pid() + "\n");
            Files.writeString(other.resolve("run/redis.started"), "2020-01-01T00:00:00Z\n");
            assertThat(pidFile.leftover()).isEmpty();
        }
    }

    @Test
    void theBrokersQueuesGoOnlyWhenTheHomeHasMoved(@TempDir Path other) throws IOException {
        Path queues = Files.createDirectories(other.resolve("old/rabbitmq/data/queues"));
        LocalServices.prepareMove(other.resolve("old"));
        LocalServices.prepareMove(other.resolve("old"));
        assertThat(queues).exists();

        Path moved = Files.move(other.resolve("old"), other.resolve("new"));
        try (Home open = Home.open(moved)) {
            RabbitMq.followMove(open);
        }
        assertThat(moved.resolve("rabbitmq")).isEmptyDirectory();
    }

    @Test
    void aFileIsNoHome(@TempDir Path other) throws IOException {
        Path file = Files.createFile(other.resolve("file"));
        assertThatThrownBy(() -> LocalServices.start(file)).hasMessageContaining("is not a folder");
    }

    private static Process startInAnotherJvm() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        LocalServicesTest.class.getName(),
                        home.toString())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("parent.log").toFile())
                .start();
    }

    private static boolean runs(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    private static List<Long> pidFiles() {
        return Stream.of(Service.values())
                .map(service -> home.resolve("run/" + service.name().toLowerCase(Locale.ROOT) + ".pid"))
                .map(file -> Long.parseLong(contentOf(file.toFile()).strip()))
                .toList();
    }

    private static URI url(String service) {
        return URI.create(services.environment().get("SECKILL_" + service + "_URL"));
    }

    private static boolean redisReplies(String command, String reply) {
        URI url = url("REDIS");
        String password = url.getUserInfo().substring(1);
        return Ports.replies(url.getPort(), "AUTH " + password + "\r\n" + command + "\r\n", "+OK\r\n" + reply);
    }

    private static Connection connect() throws SQLException {
        String[] account = url("MYSQL").getUserInfo().split(":");
        return connect(account[0], account[1]);
    }

    private static Connection connect(String user, String password) throws SQLException {
        return DriverManager.getConnection(MySql.jdbcUrl(url("MYSQL").getPort()), user, password);
    }

    private static String query(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
