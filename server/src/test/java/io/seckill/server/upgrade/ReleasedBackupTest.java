package io.seckill.server.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import io.seckill.db.backup.Backup;
import io.seckill.db.backup.BackupFile;
import io.seckill.db.backup.Restore;
import io.seckill.server.backup.EmptyDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedBackupTest {
    @Test
    void aBackupOfTheReleasedSchemaRestoresToWhatAnUpgradeGives(@TempDir Path folder) throws Exception {
        try (StoredHome home = new StoredHome();
                EmptyDatabase copy = new EmptyDatabase()) {
            home.restoreLedger("https://shop.example/hook");
            home.restoreQueues();
            Map<String, String> variables = home.environment();
            String released = variables.get("SECKILL_MYSQL_URL");
            Path file = folder.resolve("shop.backup");
            assertThat(Backup.schemaToUpgrade(MysqlUrl.parse(released))).contains(5);
            assertThat(Backup.write(MysqlUrl.parse(released), variables, file).schema())
                    .isEqualTo(5);

            Restore.into(copy.mysql(), BackupFile.check(file));

            Migrations.migrate(MysqlUrl.parse(released));
            Map<String, List<String>> upgraded = EmptyDatabase.contents(released);
            assertThat(upgraded.get("orders")).isNotEmpty();
            assertThat(EmptyDatabase.contents(copy.url())).isEqualTo(upgraded);
            assertThat(copy.run("SELECT content FROM settings WHERE name = 'namespace'"))
                    .isEmpty();
        }
    }
}
