package io.seckill.console.bench;

import static org.awaitility.Awaitility.await;

import io.seckill.db.MysqlUrl;
import io.seckill.db.local.EnvFile;
import io.seckill.model.client.AdminClient;
import io.seckill.server.fixture.TestServices;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code ./seckill up --demo} on a fresh home, so that the server shares no JVM with the console. */
final class Installation implements AutoCloseable {
    private static final Path LAUNCHER = Path.of("..", "seckill").toAbsolutePath();

    private final Path home = TestServices.emptyHome("benchmark");
    private final Process server;
    private final Map<String, String> environment;
    private final AdminClient admin;

    Installation() throws IOException {
        server = launcher("up", "--demo", "--port", "0").start();
        try {
            Path file = home.resolve("local.env");
            environment = await().atMost(Duration.ofMinutes(3))
                    .ignoreExceptions()
                    .until(() -> EnvFile.read(file), read -> read.containsKey("SECKILL_URL"));
            admin = AdminClient.signIn(
                    URI.create(environment.get("SECKILL_URL")), "admin", environment.get("SECKILL_ADMIN_PASSWORD"));
        } catch (RuntimeException e) {
            end(server);
            throw e;
        }
    }

    ProcessBuilder launcher(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(LAUNCHER.toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--home", Files.createDirectories(home).toString()));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        home.resolveSibling("benchmark.log").toFile()));
    }

    Path home() {
        return home;
    }

    AdminClient admin() {
        return admin;
    }

    ProcessHandle server() {
        return server.toHandle();
    }

    void execute(String... statements) throws SQLException {
        MysqlUrl url = MysqlUrl.parse(environment.get("SECKILL_MYSQL_URL"));
        try (var connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                var plain = connection.createStatement()) {
            for (String statement : statements) {
                plain.execute(statement);
            }
        }
    }

    static void end(Process process) {
        process.destroy();
        process.onExit().join();
    }

    @Override
    public void close() {
        end(server);
    }
}
