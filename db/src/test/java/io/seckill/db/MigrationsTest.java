package io.seckill.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.seckill.db.local.EnvFile;
import io.seckill.db.local.LoneMySql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Interrupts migrations on a real database, and compares the outcome with an undisturbed run of plain Flyway. */
class MigrationsTest {
    private static final Path SCRIPTS = Path.of("src/main/resources/io/seckill/db/migration");
    private static final List<String> RELEASED_UNCOUNTED =
            List.of("V1__ledger.sql", "V2__accounts.sql", "V3__catalog.sql", "V4__money.sql", "V5__defence.sql");

    private static final String PRICES = """
            CREATE TABLE prices (id INT PRIMARY KEY, amount INT NOT NULL);
            INSERT INTO prices VALUES (1, 5), (2, 7), (3, 7);
            """;

    /** Every kind of statement, and none that could be repeated or left out unnoticed. */
    private static final String REWORK = """
            UPDATE prices SET amount = amount * 100;
            ALTER TABLE prices ADD COLUMN minor BIGINT NULL, ADD INDEX (minor);
            UPDATE prices SET minor = amount + 1;
            CREATE INDEX prices_amount ON prices (amount);
            CREATE TABLE drafts (minor BIGINT);
            INSERT INTO drafts SELECT minor FROM prices;
            DELETE FROM prices ORDER BY id LIMIT 1;
            RENAME TABLE drafts TO old_prices;
            CREATE TABLE drafts (id INT);
            DROP TABLE drafts;
            DROP INDEX prices_amount ON prices;
            ALTER TABLE prices DROP COLUMN amount;
            """;

    private static LoneMySql mysql;
    private static String server;
    private static Map<String, List<String>> undisturbed;

    @TempDir
    Path folder;

    private Scratch database;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        String running = System.getenv("SECKILL_TEST_SERVICES");
        if (running == null) {
            mysql = new LoneMySql(home);
            server = mysql.start();
        } else {
            server = EnvFile.read(Path.of(running)).get("SECKILL_MYSQL_URL");
        }
        undisturbed = byPlainFlyway(Migrations.LOCATION);
    }

    @AfterAll
    static void stop() throws Exception {
        if (mysql != null) {
            mysql.kill();
        }
    }

    @BeforeEach
    void create() throws SQLException {
        database = new Scratch(server);
    }

    @AfterEach
    void drop() throws SQLException {
        database.close();
    }

    /** The writes between the statements are the same for any migration, and the next test dies at those. */
    @Test
    void theProgramsMigrationsSurviveADeathAtEveryStatement() throws Exception {
        List<String> all = new ArrayList<>();
        try (Stream<Path> scripts = Files.list(SCRIPTS)) {
            for (Path script : scripts.toList()) {
                all.addAll(statements(Files.readString(script)));
            }
        }

        List<String> deaths = Deaths.migrateThrough(database.url(), Migrations.LOCATION, all::contains);

        assertThat(database.contents()).isEqualTo(undisturbed);
        assertThat(deaths).containsAll(all);
    }

    @Test
    void everyKindOfStatementTakesEffectOnceThroughADeathAtEveryWrite() throws Exception {
        add("V6__prices.sql", PRICES);
        add("V7__rework_prices.sql", REWORK);

        List<String> deaths = Deaths.migrateThrough(database.url(), location());

        assertThat(database.contents()).isEqualTo(byPlainFlyway(location()));
        assertThat(database.rows("SELECT * FROM old_prices")).containsExactlyInAnyOrder("501", "701", "701");
        assertThat(deaths).containsAll(statements(REWORK));
    }

    @Test
    void theNextStartWaitsForAStatementThatOutlivesItsNode() throws Exception {
        add("V6__slow.sql", """
                CREATE TABLE notes (n INT);
                INSERT INTO notes VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9), (10);
                ALTER TABLE notes ADD COLUMN hash CHAR(64) AS (SHA2(REPEAT(n, 9000000), 256)) STORED, ADD INDEX (n);
                """);

        Deaths.migrateThrough(database.url(), location());

        assertThat(database.rows("SHOW INDEX FROM notes")).hasSize(1);
        assertThat(database.rows("SELECT COUNT(DISTINCT hash) FROM notes")).containsExactly("10");
    }

    /** Each migration stops at a random statement, with or without a failed row. Repeat one with {@code -Dseed=N}. */
    @Test
    void twoNodesFinishWhatTheFirstReleaseLeftHalfDone() throws Exception {
        long seed = Long.getLong("seed", System.nanoTime());
        System.out.println("Interrupting with seed " + seed);
        Random random = new Random(seed);
        database.plainFlyway(location()).load().migrate();
        for (int version = 1; version <= RELEASED_UNCOUNTED.size(); version++) {
            String name = RELEASED_UNCOUNTED.get(version - 1);
            List<String> statements = statements(add(name, Files.readString(SCRIPTS.resolve(name))));
            for (String sql : statements.subList(0, 1 + random.nextInt(statements.size()))) {
                database.execute(sql);
            }
            if (Math.floorMod(seed + version, 2) == 0) {
                assertThatThrownBy(database.plainFlyway(location()).load()::migrate)
                        .hasMessageContaining("already exists");
            }
            if (version == 2) {
                database.execute("INSERT INTO shoppers (id) VALUES (42)");
            }
            startTwoNodes();
            database.execute("DROP TABLE migration_progress");
        }
        Migrations.migrate(database.url());

        assertThat(database.rows("SELECT id FROM shoppers")).containsExactly("42");
        assertThat(database.rows("SELECT content FROM settings WHERE name = 'namespace'"))
                .containsExactly("seckill");
        database.execute("DELETE FROM shoppers");
        database.execute("DELETE FROM settings WHERE name = 'namespace'");
        assertThat(database.contents()).isEqualTo(undisturbed);
    }

    @Test
    void twoNodesOnAnEmptyDatabaseRunEachStatementOnce() throws Exception {
        add("V6__prices.sql", PRICES);
        add("V7__rework_prices.sql", REWORK);

        startTwoNodes();

        assertThat(database.contents()).isEqualTo(byPlainFlyway(location()));
    }

    @Test
    void aCancelledStatementIsRunAgain() throws Exception {
        add("V6__prices.sql", PRICES);
        migrate();
        add("V7__index.sql", "UPDATE prices SET amount = amount + 1;\nCREATE INDEX prices_amount ON prices (amount);");
        database.execute("START TRANSACTION");
        database.rows("SELECT * FROM prices");
        CompletableFuture<Void> blocked = startNode();
        List<String> waiting = await().until(
                        () -> database.rows("SELECT id FROM information_schema.processlist"
                                + " WHERE db = DATABASE() AND info LIKE 'CREATE INDEX%'"),
                        ids -> !ids.isEmpty());
        database.execute("KILL QUERY " + waiting.getFirst());
        assertThatThrownBy(blocked::join).rootCause().hasMessageContaining("interrupted");
        database.execute("COMMIT");

        migrate();

        assertThat(database.contents()).isEqualTo(byPlainFlyway(location()));
    }

    @Test
    void aRealFailureGivesItsCauseAtEveryStartUntilItIsMended() throws Exception {
        add("V6__prices.sql", PRICES);
        migrate();
        database.execute("ALTER TABLE prices ADD COLUMN minor INT");
        add("V7__unique.sql", """
                UPDATE prices SET amount = amount + 1;
                ALTER TABLE prices ADD COLUMN minor BIGINT;
                INSERT INTO prices (id, amount) VALUES (4, 1), (3, 2);
                """);

        assertFailsTwiceWith("Duplicate column name 'minor'");
        database.execute("ALTER TABLE prices DROP COLUMN minor");
        assertFailsTwiceWith("Duplicate entry '3'");
        database.execute("DELETE FROM prices WHERE id = 3");
        migrate();

        assertThat(database.rows("SELECT * FROM prices"))
                .containsExactly("1 6 null", "2 8 null", "3 2 null", "4 1 null");
    }

    @Test
    void anotherProgramsTableIsNotTakenForOurs() throws Exception {
        migrate();
        database.execute("CREATE TABLE bans (id BIGINT PRIMARY KEY, player TEXT)");
        add("V5__defence.sql", Files.readString(SCRIPTS.resolve("V5__defence.sql")));

        assertFailsTwiceWith("Table 'bans' already exists");
    }

    @Test
    void anEditedMigrationIsRefused() throws Exception {
        add("V6__prices.sql", PRICES);
        migrate();
        add("V6__prices.sql", PRICES.replace('5', '6'));

        assertFailsTwiceWith("checksum mismatch");
    }

    @Test
    void aNewerSchemaIsRefusedAndLeftAloneWhetherOrNotItsMigrationFailed() throws Exception {
        add("V6__prices.sql", PRICES);
        add("V7__newer.sql", "CREATE UNIQUE INDEX prices_amount ON prices (amount);");
        assertFailsTwiceWith("Duplicate entry");
        Files.delete(folder.resolve("V7__newer.sql"));

        assertFailsTwiceWith("its schema (version 7) is newer than this program");
        database.execute("UPDATE flyway_schema_history SET success = TRUE");
        assertFailsTwiceWith("its schema (version 7) is newer than this program");
    }

    /** A node prints the root cause. */
    private void assertFailsTwiceWith(String cause) {
        for (int start = 0; start < 2; start++) {
            assertThatThrownBy(this::migrate).satisfies(failure -> {
                Throwable root = failure;
                while (root.getCause() != null) {
                    root = root.getCause();
                }
                assertThat(root).hasMessageContaining(cause);
            });
        }
    }

    private static Map<String, List<String>> byPlainFlyway(String location) throws SQLException {
        try (Scratch reference = new Scratch(server)) {
            reference.plainFlyway(location).load().migrate();
            return reference.contents();
        }
    }

    private static List<String> statements(String script) {
        return MigrationStep.split(script).stream().map(MigrationStep::sql).toList();
    }

    private String add(String name, String script) throws IOException {
        Files.writeString(folder.resolve(name), script);
        return script;
    }

    private String location() {
        return "filesystem:" + folder;
    }

    private void migrate() {
        Migrations.migrate(database.url(), location());
    }

    private void startTwoNodes() {
        CompletableFuture<Void> first = startNode();
        startNode().join();
        first.join();
    }

    private CompletableFuture<Void> startNode() {
        return CompletableFuture.runAsync(this::migrate, Thread::startVirtualThread);
    }
}
