package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.client.ProductsApi;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Secrets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Bytes that are known to be a whole raster image, named by their hash. */
public final class Picture {
    public static final int MAX_BYTES = ProductsApi.MAX_PICTURE_BYTES;

    private static final int MAX_SIDE = 6000;
    private static final int NAME_DIGITS = 32;
    private static final int SAMPLING = 16;

    /** What every browser and JavaFX can show, and none can run. */
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif");

    private final String name;
    private final byte[] bytes;

    private Picture(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    /** Decodes the bytes, so it belongs on a worker; refuses whatever is not a picture. */
    public static Picture checked(byte[] bytes) {
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            for (Iterator<ImageReader> readers = ImageIO.getImageReaders(input); readers.hasNext(); ) {
                ImageReader reader = readers.next();
                String format = reader.getFormatName().toLowerCase(Locale.ROOT);
                if (FORMATS.contains(format)) {
                    decode(reader, input);
                    return new Picture(Secrets.sha256(bytes).substring(0, NAME_DIGITS) + "." + format, bytes);
                }
            }
        } catch (Refusal e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The JDK's decoders meet some damage with an unchecked exception.
            throw Refusal.badField("body", "is a picture that is damaged or cut short; save it again");
        }
        throw new Refusal(
                Problem.of(ErrorCode.UNSUPPORTED_MEDIA_TYPE, "The body must be a PNG, JPEG or GIF", "body"), 1);
    }

    public String name() {
        return name;
    }

    public String url() {
        return Pictures.PATH + name;
    }

    /** Call it in the transaction that starts to use the picture. */
    public void store(Sql sql) {
        sql.update("INSERT INTO pictures VALUES (?, ?) ON DUPLICATE KEY UPDATE name = name", name, bytes);
    }

    /** Deletes a picture unless a product or a stored setting still names it. */
    public static void release(Sql sql, String name) {
        // Waits for anyone who is starting to use the same picture.
        sql.number("SELECT 1 FROM pictures WHERE name = ? FOR UPDATE", name);
        long uses = sql.number(
                "SELECT EXISTS (SELECT 1 FROM products WHERE picture = ?)"
                        + " OR EXISTS (SELECT 1 FROM settings WHERE INSTR(content, ?) > 0)",
                name,
                name);
        if (uses == 0) {
            sql.update("DELETE FROM pictures WHERE name = ?", name);
        }
    }

    private static void decode(ImageReader reader, ImageInputStream input) throws IOException {
        try {
            reader.setInput(input, true, true);
            if (Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_SIDE) {
                throw Refusal.badField("body", "must be a picture of at most " + MAX_SIDE + " pixels a side");
            }
            // The JPEG decoder only warns of a missing end, and fills the rest with grey.
            boolean[] cutShort = {false};
            reader.addIIOReadWarningListener((source, warning) -> cutShort[0] |= warning.contains("Missing EOI"));
            // Every pixel is decoded and few are kept, so a large picture needs little memory.
            ImageReadParam sparse = reader.getDefaultReadParam();
            sparse.setSourceSubsampling(SAMPLING, SAMPLING, 0, 0);
            reader.read(0, sparse);
            if (cutShort[0]) {
                throw new IOException("The picture has no end");
            }
        } finally {
            reader.dispose();
        }
    }
}
