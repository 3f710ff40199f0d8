package io.seckill.server.captcha;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;

/** Dark lines on white in four greys, kept as the rows of a PNG. At this size compressing would cost more than drawing. */
final class Canvas {
    private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int BITS = 2;
    private static final int PIXELS_PER_BYTE = Byte.SIZE / BITS;
    private static final int DARKEST = 3;
    private static final byte INDEXED_COLOUR = 3;
    private static final byte[] PALETTE = HexFormat.of().parseHex("ffffff" + "b4b8c0" + "697180" + "1f2937");

    /** A zlib header, and that of one final block which is stored as it is. */
    private static final byte[] STORED_BLOCK = {0x78, 0x01, 0x01};

    private static final int FRAMING_BYTES = 128;

    private final int width;
    private final int height;
    private final int rowBytes;

    /** Each row starts with a zero, which is PNG's "no filter". */
    private final byte[] rows;

    Canvas(int width, int height) {
        this.width = width;
        this.height = height;
        rowBytes = 1 + (width + PIXELS_PER_BYTE - 1) / PIXELS_PER_BYTE;
        rows = new byte[rowBytes * height];
    }

    /** A line with round ends and soft edges. */
    void line(float fromX, float fromY, float toX, float toY, float radius) {
        float reach = radius + 0.5f;
        int left = Math.max(0, (int) (Math.min(fromX, toX) - reach + 1));
        int right = Math.min(width - 1, (int) (Math.max(fromX, toX) + reach));
        int top = Math.max(0, (int) (Math.min(fromY, toY) - reach + 1));
        int bottom = Math.min(height - 1, (int) (Math.max(fromY, toY) + reach));
        float runX = toX - fromX;
        float runY = toY - fromY;
        float perLengthSquared = 1 / (runX * runX + runY * runY + 1e-6f);
        for (int y = top; y <= bottom; y++) {
            for (int x = left; x <= right; x++) {
                float along = ((x - fromX) * runX + (y - fromY) * runY) * perLengthSquared;
                along = along < 0 ? 0 : along > 1 ? 1 : along;
                float offX = x - fromX - along * runX;
                float offY = y - fromY - along * runY;
                float distanceSquared = offX * offX + offY * offY;
                if (distanceSquared < reach * reach) {
                    darken(x, y, Math.min(DARKEST, (int)
                            ((reach - (float) Math.sqrt(distanceSquared)) * DARKEST + 0.5f)));
                }
            }
        }
    }

    private void darken(int x, int y, int shade) {
        int index = y * rowBytes + 1 + x / PIXELS_PER_BYTE;
        int shift = (PIXELS_PER_BYTE - 1 - x % PIXELS_PER_BYTE) * BITS;
        int present = (rows[index] >> shift) & DARKEST;
        rows[index] = (byte) (rows[index] + (Math.max(0, shade - present) << shift));
    }

    byte[] png() {
        Adler32 checksum = new Adler32();
        checksum.update(rows);
        ByteBuffer png = ByteBuffer.allocate(rows.length + FRAMING_BYTES).putLong(PNG_SIGNATURE);
        chunk(png, "IHDR", data -> data.putInt(width).putInt(height).put(new byte[] {BITS, INDEXED_COLOUR, 0, 0, 0}));
        chunk(png, "PLTE", data -> data.put(PALETTE));
        chunk(
                png,
                "IDAT",
                data -> data.put(STORED_BLOCK)
                        .putShort(Short.reverseBytes((short) rows.length))
                        .putShort(Short.reverseBytes((short) ~rows.length))
                        .put(rows)
                        .putInt((int) checksum.getValue()));
        chunk(png, "IEND", data -> {});
        return Arrays.copyOf(png.array(), png.position());
    }

    private static void chunk(ByteBuffer png, String type, Consumer<ByteBuffer> content) {
        int lengthAt = png.position();
        int typeAt = lengthAt + Integer.BYTES;
        content.accept(png.putInt(0).put(type.getBytes(US_ASCII)));
        CRC32 checksum = new CRC32();
        checksum.update(png.slice(typeAt, png.position() - typeAt));
        png.putInt(lengthAt, png.position() - typeAt - type.length()).putInt((int) checksum.getValue());
    }
}
