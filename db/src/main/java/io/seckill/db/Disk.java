package io.seckill.db;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** What {@link Files} has no one call for. */
public final class Disk {
    /** Ends the name of a file that is still being written. */
    public static final String DRAFT = ".partial";

    @FunctionalInterface
    public interface Content<T, E extends Exception> {
        T writeTo(OutputStream file) throws IOException, E;
    }

    private Disk() {}

    /** See {@link #replace(Path, Content)}. */
    public static void replace(Path file, String text) throws IOException {
        replace(file, out -> {
            out.write(text.getBytes(StandardCharsets.UTF_8));
            return text;
        });
    }

    /** The name gets the whole file, on disk and readable by its owner alone, or stays as it was. */
    public static <T, E extends Exception> T replace(Path file, Content<T, E> content) throws IOException, E {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        Path draft = Files.createTempFile(folder, "." + file.getFileName() + ".", DRAFT);
        draft.toFile().deleteOnExit();
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            T result = content.writeTo(Channels.newOutputStream(channel));
            channel.force(true);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            try (FileChannel names = FileChannel.open(folder)) {
                names.force(true);
            }
            return result;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** With all that is in it, if it exists. A signal's thread may come here beside the one that failed because of it. */
    public static synchronized void delete(Path folder) {
        if (Files.notExists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot delete " + folder, e);
        }
    }
}
