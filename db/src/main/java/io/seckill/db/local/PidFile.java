package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** {@code run/NAME.pid}, with enough beside it to tell our process from a stranger that was given the same pid. */
final class PidFile {
    // Start times are derived from the boot time, which shifts a little whenever the clock is adjusted.
    private static final Duration START_TOLERANCE = Duration.ofSeconds(2);

    private final Path pidFile;
    private final Path startFile;
    private final Path workFolder;

    PidFile(Home home, String name) throws IOException {
        pidFile = home.folder("run").resolve(name + ".pid");
        startFile = pidFile.resolveSibling(name + ".started");
        workFolder = home.root().resolve(name);
    }

    void write(ProcessHandle process) throws IOException {
        Disk.replace(startFile, process.info().startInstant().orElseGet(Instant::now) + "\n");
        Disk.replace(pidFile, process.pid() + "\n");
    }

    void delete() throws IOException {
        Files.deleteIfExists(pidFile);
        Files.deleteIfExists(startFile);
    }

    /** The process that a killed parent left running, if any. */
    Optional<ProcessHandle> leftover() throws IOException {
        if (!Files.exists(pidFile) || !Files.exists(startFile)) {
            return Optional.empty();
        }
        Instant started = Instant.parse(Files.readString(startFile).strip());
        return ProcessHandle.of(Long.parseLong(Files.readString(pidFile).strip()))
                .filter(process -> isOurs(process, started));
    }

    private boolean isOurs(ProcessHandle process, Instant started) {
        try {
            // Where the system tells, the working folder is the better witness: it is right after a clock step,
            // and in a copy of a home whose original still runs.
            return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                    .startsWith(workFolder);
        } catch (IOException notLinuxOrNotOurs) {
            return process.info()
                    .startInstant()
                    .filter(at -> Duration.between(at, started).abs().compareTo(START_TOLERANCE) <= 0)
                    .isPresent();
        }
    }
}
