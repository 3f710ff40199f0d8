package io.seckill.console.work;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Reads and writes the files that a user names. Calls block. */
public final class SafeFiles {
    private SafeFiles() {}

    /** Writes beside the target first, so that a broken download leaves no file that looks whole and harms no older one. */
    public static Path save(InputStream content, Path target) throws IOException {
        Path partial = target.resolveSibling(target.getFileName() + ".part");
        try (content) {
            Files.copy(content, partial, StandardCopyOption.REPLACE_EXISTING);
            return Files.move(partial, target, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    public static byte[] read(Path file, long maxBytes) throws IOException {
        if (Files.size(file) > maxBytes) {
            throw new IOException(
                    tr("%s is larger than %s MB.", file.getFileName(), Formats.decimal(maxBytes / 1048576.0)));
        }
        return Files.readAllBytes(file);
    }
}
