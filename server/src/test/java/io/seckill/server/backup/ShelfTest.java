package io.seckill.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.backup.Backup;
import io.seckill.db.backup.BackupException;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    @TempDir
    Path folder;

    @Test
    void aBackupThatDoesNotReadBackNeitherCountsNorPushesAnotherOut() throws IOException {
        Shelf shelf = new Shelf(folder, "shop");
        Path earlier = Files.createFile(shelf.placeFor(NOW.minusSeconds(60)));
        Path damaged = Files.writeString(shelf.placeFor(NOW), "damaged");

        assertThatThrownBy(() -> shelf.admit(damaged, 1)).isInstanceOf(BackupException.class);

        assertThat(folder.toFile().listFiles()).containsExactly(earlier.toFile());
    }

    @Test
    void aNewBackupStaysAfterTheClockHasBeenSetBack() throws IOException {
        Shelf shelf = new Shelf(folder, "shop");
        Files.createFile(shelf.placeFor(NOW.plusSeconds(60)));
        Path written = shelf.placeFor(NOW);
        Settings settings = TestNode.shared().parts().settings();
        Backup.write(settings.mysql(), settings.variables(), written);

        shelf.admit(written, 1);

        assertThat(folder.toFile().listFiles()).containsExactly(written.toFile());
    }
}
