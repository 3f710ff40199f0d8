package io.seckill.server.backup;

import io.seckill.db.Disk;
import io.seckill.db.backup.BackupException;
import io.seckill.db.backup.BackupFile;
import io.seckill.model.backup.StoredBackup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The backups in a folder that are named by one label and their time. It touches no other file. Calls block. */
public record Shelf(Path folder, String label) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    private static final String SUFFIX = ".backup";

    /** Makes the folder if need be. */
    public Path placeFor(Instant takenAt) {
        try {
            return Files.createDirectories(
                            folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                    .resolve(label + "-" + TIME.format(takenAt) + SUFFIX);
        } catch (IOException e) {
            throw new BackupException("Cannot make the folder " + folder, e);
        }
    }

    /** Newest first. */
    List<StoredBackup> backups() {
        return named(name())
                .map(name -> new StoredBackup(
                        name,
                        TIME.parse(name.substring(label.length() + 1, name.length() - SUFFIX.length()), Instant::from),
                        folder.resolve(name).toFile().length()))
                .toList();
    }

    /**
     * Keeps a new backup only if it reads back whole. Only then do the oldest give way to it, and with them what a
     * killed node left half written.
     */
    public void admit(Path written, int keep) {
        try {
            BackupFile.check(written);
        } catch (BackupException damaged) {
            delete(written);
            throw damaged;
        }
        Stream<String> others = named(name()).filter(name -> !written.endsWith(name));
        Stream.concat(others.skip(keep - 1), named("\\." + name() + ".*" + Pattern.quote(Disk.DRAFT)))
                .forEach(name -> delete(folder.resolve(name)));
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new BackupException("Cannot delete " + file, e);
        }
    }

    private String name() {
        return Pattern.quote(label) + "-\\d{8}T\\d{6}Z" + Pattern.quote(SUFFIX);
    }

    private Stream<String> named(String pattern) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(Pattern.compile(pattern).asMatchPredicate())
                .sorted(Comparator.reverseOrder());
    }
}
