package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;

/** Pictures as cameras write them. */
public final class Photos {
    /** In the Exif of each photo, where its position would be. */
    public static final String PRIVATE = "52 31 N 13 24 E";

    private static final int AFTER_PNG_HEADER = 33;

    private Photos() {}

    public static byte[] noise(String format, int width, int height, int seed) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                width,
                height,
                new Random(seed).ints((long) width * height).toArray(),
                0,
                width);
        return encoded(image, format);
    }

    /** A JPEG or PNG that lies on its side: its left half, which has the colour, is the top once it is upright. */
    public static byte[] sideways(String format, int width, int height, Color colour) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D brush = image.createGraphics();
        brush.setColor(Color.WHITE);
        brush.fillRect(0, 0, width, height);
        brush.setColor(colour);
        brush.fillRect(0, 0, width / 2, height);
        return withExif(encoded(image, format), format);
    }

    public static byte[] withExif(byte[] picture, String format) {
        // A TIFF header, and one entry: orientation 6.
        byte[] exif = ByteBuffer.allocate(26 + PRIVATE.length())
                .put(HexFormat.of().parseHex("4d4d002a000000080001011200030000000100060000" + "00000000"))
                .put(PRIVATE.getBytes(US_ASCII))
                .array();
        if (format.equals("jpeg")) {
            return inserted(
                    picture,
                    20,
                    ByteBuffer.allocate(exif.length + 10)
                            .putShort((short) 0xFFE1)
                            .putShort((short) (exif.length + 8))
                            .put("Exif\0\0".getBytes(US_ASCII))
                            .put(exif)
                            .array());
        }
        ByteBuffer chunk = ByteBuffer.allocate(exif.length + 12)
                .putInt(exif.length)
                .put("eXIf".getBytes(US_ASCII))
                .put(exif);
        CRC32 sum = new CRC32();
        sum.update(chunk.array(), 4, exif.length + 4);
        return inserted(
                picture, AFTER_PNG_HEADER, chunk.putInt((int) sum.getValue()).array());
    }

    static byte[] inserted(byte[] whole, int at, byte[] part) {
        return ByteBuffer.allocate(whole.length + part.length)
                .put(whole, 0, at)
                .put(part)
                .put(whole, at, whole.length - at)
                .array();
    }

    public static byte[] encoded(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }
}
