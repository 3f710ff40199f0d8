package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Desktop;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.client.ProductsApi;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Pictures on the user's disk, for products and the shop's logo. */
public final class PictureFiles {
    /** HEIC is offered so that the user learns what to do about it, instead of missing their photos. */
    private static final List<String> ENDINGS = List.of(".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif");

    private static final List<String> PATTERNS = ENDINGS.stream()
            .flatMap(ending -> Stream.of("*" + ending, "*" + ending.toUpperCase(Locale.ROOT)))
            .toList();

    private PictureFiles() {}

    public static Optional<Path> choose(Desktop desktop) {
        return desktop.chooseToOpen(tr("Pictures"), PATTERNS);
    }

    static List<Path> chooseSeveral(Desktop desktop) {
        return desktop.chooseSeveral(tr("Pictures"), PATTERNS);
    }

    /** A Mac leaves hidden companions with the same ending. */
    static boolean isPicture(Path file) {
        return !name(file).startsWith(".") && ENDINGS.stream().anyMatch(name(file)::endsWith);
    }

    /** Blocks. */
    public static byte[] read(Path file) throws IOException {
        byte[] bytes = SafeFiles.read(file, ProductsApi.MAX_PICTURE_BYTES);
        // The server says the same, but only in English. Some programs keep the name when they export a JPEG.
        if (name(file).matches(".*\\.hei[cf]") && bytes.length > 0 && bytes[0] == 0) {
            throw new IOException(tr(
                    "HEIC cannot be read. Export %s as JPEG, or on an iPhone choose Settings > Camera > Formats > Most Compatible.",
                    file.getFileName()));
        }
        return bytes;
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }
}
