package io.seckill.server.catalog;

import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.jpeg.JpegSegmentReader;
import com.drew.imaging.png.PngChunk;
import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.imaging.webp.WebpMetadataReader;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.SequentialByteArrayReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import net.coobird.thumbnailator.util.exif.Orientation;

/** What a camera or an editor writes into a picture besides its pixels. */
final class CameraNotes {
    private static final Set<String> ONLY_PIXELS =
            Set.of("IHDR", "PLTE", "IDAT", "IEND", "tRNS", "gAMA", "sRGB", "pHYs");

    private CameraNotes() {}

    /** True only of a PNG or JPEG that is known to have none. */
    static boolean areAbsent(byte[] picture, String format) {
        SequentialByteArrayReader reader = new SequentialByteArrayReader(picture);
        try {
            return switch (format) {
                case "png" ->
                    StreamSupport.stream(
                                    new PngChunkReader().extract(reader, null).spliterator(), false)
                            .allMatch(chunk ->
                                    ONLY_PIXELS.contains(chunk.getType().getIdentifier()));
                case "jpeg" ->
                    StreamSupport.stream(
                                    JpegSegmentReader.readSegments(reader, null)
                                            .getSegmentTypes()
                                            .spliterator(),
                                    false)
                            .noneMatch(type -> type.name().matches("APP[1-9A-F]|COM"));
                default -> false;
            };
        } catch (IOException | ImageProcessingException | RuntimeException e) {
            return false;
        }
    }

    /** A phone stores a photo as its sensor lay, and says in Exif how to turn it. */
    static BufferedImage upright(BufferedImage image, byte[] source, String format) {
        return Optional.ofNullable(exif(source, format).getFirstDirectoryOfType(ExifIFD0Directory.class))
                .map(directory -> directory.getInteger(ExifIFD0Directory.TAG_ORIENTATION))
                .map(Orientation::typeOf)
                .map(orientation ->
                        ExifFilterUtils.getFilterForOrientation(orientation).apply(image))
                .orElse(image);
    }

    /** No more than is needed is read, since a PNG's other metadata can unpack to any size. */
    private static Metadata exif(byte[] source, String format) {
        Metadata metadata = new Metadata();
        try {
            switch (format) {
                case "jpeg" ->
                    JpegMetadataReader.process(metadata, new ByteArrayInputStream(source), List.of(new ExifReader()));
                case "webp" -> metadata = WebpMetadataReader.readMetadata(new ByteArrayInputStream(source));
                case "png" -> {
                    for (PngChunk chunk : new PngChunkReader()
                            .extract(new SequentialByteArrayReader(source), Set.of(PngChunkType.eXIf))) {
                        new ExifReader().extract(new ByteArrayReader(chunk.getBytes()), metadata);
                    }
                }
                default -> {}
            }
        } catch (IOException | ImageProcessingException | RuntimeException e) {
            // A browser shows a picture with damaged metadata as it lies, too.
        }
        return metadata;
    }
}
