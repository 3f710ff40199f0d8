package io.seckill.sim;

import io.seckill.model.simulation.History;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The folders that simulations write in. */
final class Folders {
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

    private Folders() {}

    /** Named after the time, so that ids sort and can be told apart. */
    static Path create(History history, Instant startedAt) throws IOException {
        Files.createDirectories(history.root());
        for (Instant time = startedAt; ; time = time.plusSeconds(1)) {
            try {
                return Files.createDirectory(history.folder(NAME.format(time)));
            } catch (FileAlreadyExistsException taken) {
                // Another simulation began in the same second.
            }
        }
    }
}
