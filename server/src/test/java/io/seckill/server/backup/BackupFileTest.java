package io.seckill.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import io.seckill.db.backup.Backup;
import io.seckill.db.backup.BackupFile;
import io.seckill.db.backup.Restore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupFileTest {
    private static final Map<String, String> VARIABLES =
            Map.of("SECKILL_SECRET", "s".repeat(40), "SECKILL_MYSQL_URL", "mysql://old", "HOME", "/home/someone");

    @TempDir
    static Path folder;

    private static EmptyDatabase shop;
    private static Path file;

    @BeforeAll
    static void backUp() throws SQLException {
        shop = new EmptyDatabase();
        Migrations.migrate(shop.mysql());
        Random random = new Random(1);
        MysqlUrl url = shop.mysql();
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                PreparedStatement note = connection.prepareStatement("INSERT INTO shopper_notes VALUES (?, ?)");
                PreparedStatement picture =
                        connection.prepareStatement("INSERT INTO pictures (name, content) VALUES (?, ?)")) {
            List<String> texts =
                    List.of("", "NULL", "it's \\' '); DROP TABLE staff; --", "?{fn x}\0\r\n\t\u001a\\", "茶壶 🫖");
            long[] ids = {Long.MIN_VALUE, -1, 0, 256, Long.MAX_VALUE};
            for (int i = 0; i < ids.length; i++) {
                note.setLong(1, ids[i]);
                note.setString(2, texts.get(i));
                note.execute();
            }
            for (int size : new int[] {0, 600_000, 1}) {
                byte[] content = new byte[size];
                random.nextBytes(content);
                picture.setString(1, "p" + size);
                picture.setBytes(2, content);
                picture.execute();
            }
        }
        shop.run("INSERT INTO rate_limits VALUES ('a', 0.1234567890123456, 1), ('b', 1e-300, 2)");
        shop.run(
                "INSERT INTO saved_details VALUES (1, '{\"address\": {\"recipient\": \"Ann Lee\", \"phone\": \"012\"}}')");
        shop.run(
                "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at, expires_at)"
                        + " WITH RECURSIVE d (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM d WHERE n < 119)"
                        + " SELECT a.n, b.n, a.n * 1000 - b.n, 1, IF(b.n % 3, 'held', 'paid'), IF(b.n % 2, TRUE, NULL), 1 << b.n % 60, NULL FROM d a, d b");
        shop.run(
                "INSERT INTO events (id, at, kind, sale_id, first_serial, last_serial) VALUES (7000, 0, 'x', 0, 0, 0)");
        shop.run("DELETE FROM events");
        file = folder.resolve("shop.backup");
        Backup.write(shop.mysql(), VARIABLES, file);
    }

    @AfterAll
    static void drop() throws SQLException {
        shop.close();
    }

    @Test
    void itIsPrivateAndHasTheShopsOwnSettings() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(BackupFile.check(file).manifest().settings()).containsOnlyKeys("SECKILL_SECRET");
        assertThat(Backup.schemaToUpgrade(shop.mysql())).isEmpty();
    }

    @Test
    void everyValueComesBackEvenWhereAnEarlierRestoreWasKilled() throws SQLException {
        try (EmptyDatabase copy = new EmptyDatabase()) {
            copy.run("CREATE TABLE " + Migrations.UNFINISHED_RESTORE + " (id INT)");
            copy.run("CREATE TABLE orders (id INT)");
            assertThatThrownBy(() -> Migrations.migrate(copy.mysql())).hasMessageContaining("has not finished");

            assertThat(Restore.into(copy.mysql(), BackupFile.check(file))).isEmpty();

            assertThat(EmptyDatabase.contents(copy.url())).isEqualTo(EmptyDatabase.contents(shop.url()));
            assertThat(copy.run("SELECT last_name FROM saved_details")).containsExactly("Lee");
            copy.run("INSERT INTO events (at, kind, sale_id, first_serial, last_serial) VALUES (0, 'x', 0, 0, 0)");
            assertThat(copy.run("SELECT COUNT(*) FROM events WHERE id > 7000")).containsExactly("1");
        }
    }

    @Test
    void aFileThatIsCutOrChangedAnywhereIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Path bad = folder.resolve("bad.backup");
        int[] edges = {0, 15, 16, 17, whole.length - 48, whole.length - 47, whole.length - 16, whole.length - 1};
        for (int place : IntStream.concat(IntStream.of(edges), new Random(2).ints(20, 0, whole.length))
                .toArray()) {
            Files.write(bad, Arrays.copyOf(whole, place));
            assertThatThrownBy(() -> BackupFile.check(bad))
                    .hasMessageMatching(".* is (cut short|not a Seckill backup).*");
            byte[] changed = whole.clone();
            changed[place] ^= 1;
            Files.write(bad, changed);
            assertThatThrownBy(() -> BackupFile.check(bad))
                    .hasMessageMatching(".* is (damaged|not a Seckill backup).*");
        }
    }

    @Test
    void aNewerReleasesBackupIsRefused() throws SQLException {
        Path newer = folder.resolve("newer.backup");
        shop.run("INSERT INTO flyway_schema_history (installed_rank, version, description, type, script, installed_by,"
                + " execution_time, success) VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', 'x', 0, TRUE)");
        try (EmptyDatabase copy = new EmptyDatabase()) {
            Backup.write(shop.mysql(), VARIABLES, newer);
            assertThatThrownBy(() -> Restore.into(copy.mysql(), BackupFile.check(newer)))
                    .hasMessageContaining("from a newer release");
            assertThat(copy.run("SHOW TABLES")).isEmpty();
        } finally {
            shop.run("DELETE FROM flyway_schema_history WHERE installed_rank = 999");
        }
    }

    @Test
    void nothingIsOverwrittenByMistake(@TempDir Path own) throws Exception {
        assertThatThrownBy(() -> Restore.into(shop.mysql(), BackupFile.check(file)))
                .hasMessageContaining("is not empty");
        assertThat(shop.run("SELECT COUNT(*) FROM pictures")).containsExactly("3");

        Path letter = Files.writeString(own.resolve("letter.txt"), "Dear");
        assertThatThrownBy(() -> Backup.write(shop.mysql(), VARIABLES, letter)).hasMessageContaining("is not a backup");
        assertThat(letter).hasContent("Dear");

        Path earlier = Files.copy(file, own.resolve("shop.backup"));
        shop.run("INSERT INTO migration_progress VALUES (999, 1, NULL)");
        try {
            assertThatThrownBy(() -> Backup.write(shop.mysql(), VARIABLES, earlier))
                    .hasMessageContaining("in the middle of an upgrade");
        } finally {
            shop.run("DELETE FROM migration_progress WHERE version = 999");
        }
        assertThat(earlier).hasSameBinaryContentAs(file);
        assertThat(own.toFile().list()).containsExactlyInAnyOrder("letter.txt", "shop.backup");
    }
}
