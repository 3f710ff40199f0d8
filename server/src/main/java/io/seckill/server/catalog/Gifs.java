package io.seckill.server.catalog;

import java.io.ByteArrayOutputStream;

/** Copies a GIF block by block, since drawing it anew would keep only its first frame. */
final class Gifs {
    private static final int HEADER_BYTES = 13;
    private static final int FRAME_HEADER_BYTES = 10;
    private static final byte FRAME = 0x2C;
    private static final byte EXTENSION = 0x21;
    private static final byte FRAME_TIMING = (byte) 0xF9;
    private static final byte END = 0x3B;
    private static final String LOOP = "NETSCAPE2.0";

    private Gifs() {}

    /** Keeps the frames, their timing and the loop. Throws an unchecked exception if the file is cut short. */
    static byte[] withoutMetadata(byte[] gif) {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        int at = HEADER_BYTES + paletteBytes(gif[10]);
        kept.write(gif, 0, at);
        while (at < gif.length && (gif[at] == FRAME || gif[at] == EXTENSION)) {
            int start = at;
            boolean isFrame = gif[at] == FRAME;
            at += isFrame ? FRAME_HEADER_BYTES + paletteBytes(gif[at + FRAME_HEADER_BYTES - 1]) + 1 : 2;
            while (gif[at] != 0) {
                at += Byte.toUnsignedInt(gif[at]) + 1;
            }
            at++;
            if (isFrame
                    || gif[start + 1] == FRAME_TIMING
                    || new String(gif, start, at - start, java.nio.charset.StandardCharsets.ISO_8859_1)
                            .startsWith(LOOP, 3)) {
                kept.write(gif, start, at - start);
            }
        }
        kept.write(END);
        return kept.toByteArray();
    }

    private static int paletteBytes(byte flags) {
        return flags < 0 ? 3 << ((flags & 7) + 1) : 0;
    }
}
