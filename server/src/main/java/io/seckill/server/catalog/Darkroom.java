package io.seckill.server.catalog;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.coobird.thumbnailator.Thumbnails;

/** Draws an uploaded picture anew, upright and no larger than a page shows it, so that only its pixels are left. */
final class Darkroom {
    static final int MAX_SIDE = 1600;

    /** Of a picture with more, every second or fourth row and column is kept as it is decoded. */
    private static final long MAX_DECODED_PIXELS = 13_000_000;

    /** A phone's largest photo has 200 million. The WebP decoder holds a lossless picture whole. */
    private static final Map<String, Long> MAX_PIXELS =
            Map.of("jpeg", 210_000_000L, "png", 210_000_000L, "gif", 50_000_000L, "webp", 25_000_000L);

    private static final int MAX_SOURCE_SIDE = 65_535;
    private static final int MAX_DRAWING_BYTES = 512 << 10;
    private static final int MAX_ANIMATION_BYTES = 2 << 20;
    private static final float JPEG_QUALITY = 0.85f;

    /** One picture at a time in the whole process, whose heap it is. */
    private static final Semaphore ROOM = new Semaphore(1);

    /** The format is one that every browser and JavaFX can show, and none can run. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Print(String format, byte[] bytes) {}

    private Darkroom() {}

    /** Awaits. */
    static Print develop(byte[] upload) {
        return develop(upload, false);
    }

    /** For a stored picture, whose name fixes its format. Awaits. */
    static Print developAgain(byte[] stored, String format) {
        return CameraNotes.areAbsent(stored, format) ? new Print(format, stored) : develop(stored, true);
    }

    private static Print develop(byte[] bytes, boolean keepsFormat) {
        return Futures.aside(() -> {
            ROOM.acquireUninterruptibly();
            try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
                for (Iterator<ImageReader> readers = ImageIO.getImageReaders(input); readers.hasNext(); ) {
                    ImageReader reader = readers.next();
                    String format = reader.getFormatName().toLowerCase(Locale.ROOT);
                    if (MAX_PIXELS.containsKey(format)) {
                        return print(bytes, format, scaled(decode(reader, input, format)), keepsFormat);
                    }
                }
                throw unknownFormat(bytes);
            } catch (Refusal e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                // The decoders meet some damage with an unchecked exception.
                throw Refusal.badField("body", "is a picture that is damaged or cut short; save it again");
            } finally {
                ROOM.release();
            }
        });
    }

    private static BufferedImage decode(ImageReader reader, ImageInputStream input, String format) throws IOException {
        try {
            reader.setInput(input, true, true);
            long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
            long most = requireNonNull(MAX_PIXELS.get(format));
            if (pixels > most || Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_SOURCE_SIDE) {
                throw Refusal.badField(
                        "body",
                        "must be a picture of at most " + most / 1_000_000 + " million pixels in this format, and "
                                + MAX_SOURCE_SIDE + " a side; save it smaller, as JPEG");
            }
            // The JPEG decoder only warns of a missing end, and fills the rest with grey.
            boolean[] cutShort = {false};
            reader.addIIOReadWarningListener((_, warning) -> cutShort[0] |= warning.contains("Missing EOI"));
            // The WebP decoder needs a step that divides its blocks.
            int step = 1;
            while (pixels / step / step > MAX_DECODED_PIXELS) {
                step *= 2;
            }
            ImageReadParam sparse = reader.getDefaultReadParam();
            sparse.setSourceSubsampling(step, step, 0, 0);
            BufferedImage image = reader.read(0, sparse);
            if (cutShort[0]) {
                throw new IOException("The picture has no end");
            }
            return image;
        } finally {
            reader.dispose();
        }
    }

    private static BufferedImage scaled(BufferedImage image) throws IOException {
        double scale = Math.min(1, (double) MAX_SIDE / Math.max(image.getWidth(), image.getHeight()));
        return Thumbnails.of(image)
                .forceSize((int) Math.max(1, Math.round(image.getWidth() * scale)), (int)
                        Math.max(1, Math.round(image.getHeight() * scale)))
                .imageType(isSeeThrough(image) ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB)
                .asBufferedImage();
    }

    /** A screenshot has an alpha channel that it does not use. */
    private static boolean isSeeThrough(BufferedImage image) {
        Raster alpha = image.getAlphaRaster();
        if (alpha == null) {
            return image.getColorModel().hasAlpha();
        }
        int opaque = (1 << alpha.getSampleModel().getSampleSize(0)) - 1;
        int[] row = new int[alpha.getWidth()];
        return IntStream.range(0, alpha.getHeight())
                .anyMatch(y -> IntStream.of(alpha.getSamples(0, y, row.length, 1, 0, row))
                        .anyMatch(sample -> sample != opaque));
    }

    /** What is see-through or drawn becomes a PNG, and a photo a JPEG. A small GIF keeps its animation. */
    private static Print print(byte[] source, String format, BufferedImage scaled, boolean keepsFormat)
            throws IOException {
        if (format.equals("gif") && source.length <= MAX_ANIMATION_BYTES) {
            return new Print(format, Gifs.withoutMetadata(source));
        }
        BufferedImage image = CameraNotes.upright(scaled, source, format);
        boolean needsPng =
                keepsFormat ? format.equals("png") : image.getColorModel().hasAlpha();
        if (needsPng || format.equals("png")) {
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            Thumbnails.of(image)
                    .scale(1)
                    .outputFormat("png")
                    .imageType(image.getType())
                    .toOutputStream(png);
            if (needsPng || png.size() <= MAX_DRAWING_BYTES) {
                return new Print("png", png.toByteArray());
            }
        }
        ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
        Thumbnails.of(image)
                .scale(1)
                .outputFormat("jpeg")
                .outputQuality(JPEG_QUALITY)
                .toOutputStream(jpeg);
        return new Print("jpeg", jpeg.toByteArray());
    }

    private static Refusal unknownFormat(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 12), java.nio.charset.StandardCharsets.ISO_8859_1);
        String detail = start.matches("(?s).{4}ftyp(hei.|hev.|mif1|msf1)")
                ? "This is a HEIC photo, which cannot be read. Export it as JPEG. An iPhone takes JPEG photos once you choose Settings > Camera > Formats > Most Compatible"
                : "The picture must be a JPEG, PNG, WebP or GIF. Open it in a photo program and export it as JPEG";
        return new Refusal(Problem.of(ErrorCode.UNSUPPORTED_MEDIA_TYPE, detail, "body"), 1);
    }
}
