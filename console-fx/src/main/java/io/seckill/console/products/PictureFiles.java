package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Desktop;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.client.ProductsApi;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Pictures on the user's disk, for products and the shop's logo. */
public final class PictureFiles {
    private PictureFiles() {}

    public static Optional<Path> choose(Desktop desktop) {
        return desktop.chooseToOpen(tr("Pictures"), List.of("*.png", "*.jpg", "*.jpeg", "*.gif", "*.PNG", "*.JPG"));
    }

    /** Blocks. */
    public static byte[] read(Path file) throws IOException {
        return SafeFiles.read(file, ProductsApi.MAX_PICTURE_BYTES);
    }
}
