package io.seckill.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.backup.BackupFile;
import io.seckill.db.local.HomeDatabase;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.upgrade.StoredHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupCommandsTest {
    private static final String SECRET = TestServices.environment().get("SECKILL_SECRET");

    @TempDir
    static Path folder;

    private static String file;

    @BeforeAll
    static void backUpAShopOnItsOwnServices() {
        file = folder.resolve("shop.backup").toString();
        TestNode.shared().product(1);
        Map<String, String> environment = new HashMap<>(TestNode.shared().environment());
        environment.put("SECKILL_SIGNUP", "verified");
        CommandRun run = CommandRun.of(environment, "backup", file);
        assertThat(run.exitCode()).as(run.output()).isZero();
    }

    @Test
    void refusalsNameTheirCauseAndLeaveNothing(@TempDir Path own) throws IOException {
        String home = own.resolve("home").toString();
        Path cut = Files.write(folder.resolve("cut.backup"), Arrays.copyOf(Files.readAllBytes(Path.of(file)), 500));
        assertRefused("is cut short", "restore", cut.toString(), "--home", home);
        assertRefused("no such file", "restore", own.resolve("none").toString(), "--home", home);
        assertRefused(
                "holds no Seckill data", "backup", own.resolve("new.backup").toString(), "--home", home);
        assertThat(own).isEmptyDirectory();

        Files.createFile(own.resolve("letter.txt"));
        assertRefused("is not empty", "restore", file, "--home", own.toString());
        assertThat(own.toFile().list()).containsExactly("letter.txt");
    }

    @Test
    void startsThatKeepFailingBeforeAnUpgradeLeaveOneBackupOfEachSchema(@TempDir Path home) throws Exception {
        Path backups = Files.createDirectory(home.resolve("backups"));
        Path ofOlderRelease = Files.createFile(backups.resolve("before-upgrade-v4-20200101T000000Z.backup"));
        Files.createFile(backups.resolve("before-upgrade-v5-20200102T000000Z.backup"));
        try (StoredHome released = new StoredHome()) {
            released.restoreLedger("https://shop.example/hook");
            released.restoreQueues();

            Path written =
                    BackupCommand.beforeUpgrade(home, released.environment()).orElseThrow();

            assertThat(BackupFile.check(written).manifest().schema()).isEqualTo(5);
            assertThat(backups.toFile().listFiles())
                    .containsExactlyInAnyOrder(ofOlderRelease.toFile(), written.toFile());
        }
    }

    @Test
    @Slow
    void aHomeIsRestoredBackedUpWhileStoppedAndReplacedOnlyWhenAsked(@TempDir Path own) {
        Path home = own.resolve("home");
        String again = own.resolve("again.backup").toString();
        CommandRun restored = CommandRun.of("restore", file, "--home", home.toString());
        assertThat(restored.exitCode()).isZero();
        assertThat(Path.of(restored.output().replaceFirst("(?s).*they are in (.*?)\\R.*", "$1")))
                .content()
                .contains("SECKILL_SIGNUP", "verified");
        assertRefused("already holds a shop", "restore", file, "--home", home.toString());

        assertThat(CommandRun.of("backup", again, "--home", home.toString()).exitCode())
                .isZero();
        assertThat(BackupFile.check(Path.of(again)).manifest().settings()).containsEntry("SECKILL_SECRET", SECRET);

        CommandRun replaced = CommandRun.of("restore", again, "--home", home.toString(), "--replace");
        assertThat(replaced.exitCode()).as(replaced.output()).isZero();
        assertThat(home).isDirectoryContaining("glob:**/replaced-*").isDirectoryNotContaining("glob:**/restoring");
        assertThat(HomeDatabase.<String>with(home, variables -> variables.get("SECKILL_SECRET")))
                .isEqualTo(SECRET);
    }

    private static void assertRefused(String cause, String... arguments) {
        CommandRun run = CommandRun.of(arguments);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.output()).contains(cause);
    }
}
