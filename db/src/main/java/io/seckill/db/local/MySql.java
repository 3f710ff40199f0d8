package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** MySQL or MariaDB, flushing at each commit. */
final class MySql implements Recipe {
    private static final String MARIADB = "MariaDB";
    private static final int MAX_INSTALL_MINUTES = 5;

    private final Home home;
    private final Programs programs;
    private final Path server;
    private final boolean mariaDb;
    private final int port;
    private final String password;
    private final String operatorPassword;

    MySql(Home home, Programs programs) throws IOException {
        this.home = home;
        this.programs = programs;
        Optional<String> recorded = home.recall("mysql.engine").filter(engine -> Files.exists(data()));
        server = programs.candidates(home, name(), "mariadbd", "mysqld")
                .filter(program -> recorded.isEmpty() || recorded.get().equals(engineOf(program)))
                .findFirst()
                .orElseThrow(() -> recorded.map(this::engineGone).orElse(Programs.missing("MySQL or MariaDB")));
        String engine = recorded.orElseGet(() -> engineOf(server));
        home.remember("mysql.engine", engine);
        home.remember("mysql.program", server.toString());
        mariaDb = engine.equals(MARIADB);
        port = home.port("mysql.port");
        password = home.secret("mysql.password", 16);
        operatorPassword = home.secret("mysql.operator.password", 16);
    }

    private LocalServicesException engineGone(String engine) {
        return new LocalServicesException("The data in " + home.root() + " was made by " + engine
                + ", which is not installed, and no other engine can open it safely. Install " + engine
                + ", or choose another folder with --home.");
    }

    // MariaDB also installs itself under the name mysqld, so only the program can tell.
    private static String engineOf(Path program) {
        try {
            Process process = new ProcessBuilder(program.toString(), "--no-defaults", "--version")
                    .redirectErrorStream(true)
                    .start();
            String version = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return version.contains("-" + MARIADB) ? MARIADB : "MySQL";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String url() {
        return "mysql://seckill:" + password + "@" + Ports.LOOPBACK + ":" + port + "/seckill?tls=off";
    }

    @Override
    public String name() {
        return "mysql";
    }

    private Path data() {
        return home.root().resolve("mysql/data");
    }

    @Override
    public ProcessBuilder prepare() throws IOException, InterruptedException {
        Path folder = home.folder(name());
        if (!Files.exists(data())) {
            install(folder);
        }
        Path initFile = folder.resolve("init.sql");
        // MariaDB has no super_read_only: an account obeys read_only only without this privilege.
        String obeyReadOnly = mariaDb ? "REVOKE READ_ONLY ADMIN ON *.* FROM 'seckill'@'127.0.0.1';" : "";
        Disk.replace(initFile, """
                CREATE DATABASE IF NOT EXISTS seckill CHARACTER SET utf8mb4;
                CREATE USER IF NOT EXISTS 'seckill'@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO 'seckill'@'127.0.0.1';
                %s
                CREATE USER IF NOT EXISTS 'operator'@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO 'operator'@'127.0.0.1';
                ALTER USER IF EXISTS 'root'@'localhost' ACCOUNT LOCK;
                """.formatted(password, obeyReadOnly, operatorPassword));
        List<String> command = command(server, data());
        command.addAll(List.of(
                "--bind-address=" + Ports.LOOPBACK,
                "--port=" + port,
                // No Unix socket: its path may not be longer than about 100 bytes, and a home's may.
                "--socket=",
                "--skip-name-resolve",
                "--pid-file=server.pid",
                "--tmpdir=" + home.folder("mysql/tmp"),
                "--init-file=" + initFile,
                "--character-set-server=utf8mb4",
                "--max-connections=500",
                "--max-allowed-packet=64M",
                "--skip-log-bin",
                "--innodb-buffer-pool-size=1G",
                "--innodb-flush-log-at-trx-commit=1"));
        command.addAll(
                mariaDb
                        ? List.of("--innodb-log-file-size=512M")
                        : List.of("--innodb-redo-log-capacity=512M", "--mysqlx=OFF", "--performance-schema=OFF"));
        return new ProcessBuilder(command);
    }

    /** Builds the system tables aside and then renames them, so that an interrupted first start leaves no half. */
    private void install(Path folder) throws IOException, InterruptedException {
        Path draft = Files.createTempDirectory(folder, "installing");
        List<String> command;
        if (mariaDb) {
            // The script splits its arguments at spaces, so it gets a relative path.
            command = command(
                    programs.beside(server, "mariadb-install-db", "mysql_install_db"),
                    Path.of(".").resolve(draft.getFileName()));
            command.addAll(
                    List.of("--skip-test-db", "--skip-name-resolve", "--auth-root-authentication-method=socket"));
        } else {
            command = command(server, draft);
            command.add("--initialize-insecure");
        }
        Path log = home.log(name());
        ProcessBuilder installer = new ProcessBuilder(command).directory(folder.toFile());
        // MariaDB deletes what looks like its own temporary tables at start, also those of another instance.
        installer.environment().put("TMPDIR", home.folder("mysql/tmp").toString());
        Process process = Child.launch(installer, log);
        try {
            if (!process.waitFor(MAX_INSTALL_MINUTES, TimeUnit.MINUTES) || process.exitValue() != 0) {
                throw Child.failure("MySQL's data folder could not be created", log);
            }
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        Files.move(draft, data());
    }

    private static List<String> command(Path program, Path data) {
        List<String> command = new ArrayList<>(List.of(program.toString(), "--no-defaults", "--datadir=" + data));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=root");
        }
        return command;
    }

    void setReadOnly(boolean readOnly) {
        // Turning read_only off turns MySQL's super_read_only off too.
        String change = !readOnly ? "read_only = OFF" : mariaDb ? "read_only = ON" : "super_read_only = ON";
        try (Connection connection = DriverManager.getConnection(jdbcUrl(port), "operator", operatorPassword);
                Statement statement = connection.createStatement()) {
            statement.execute("SET GLOBAL " + change);
        } catch (SQLException e) {
            throw new LocalServicesException("MySQL refused " + change + ": " + e.getMessage(), e);
        }
    }

    static String jdbcUrl(int port) {
        return "jdbc:mariadb://" + Ports.LOOPBACK + ":" + port
                + "/seckill?sslMode=disable&allowPublicKeyRetrieval=true&connectTimeout=2000";
    }

    @Override
    public boolean answers() {
        try (Connection connection = DriverManager.getConnection(jdbcUrl(port), "seckill", password)) {
            return connection.isValid(2);
        } catch (SQLException notYet) {
            return false;
        }
    }
}
