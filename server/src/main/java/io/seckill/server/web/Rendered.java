package io.seckill.server.web;

import io.seckill.model.Json;
import io.vertx.core.buffer.Buffer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** JSON rendered once for many readers. The tag depends on the bytes alone, so every node gives the same one. */
public record Rendered(Buffer bytes, String etag) {

    public static Rendered of(Object value) {
        byte[] json = Json.bytes(value);
        CRC32 high = new CRC32();
        CRC32C low = new CRC32C();
        high.update(json);
        low.update(json);
        return new Rendered(
                Buffer.buffer(json), '"' + Long.toHexString((high.getValue() << 32) | low.getValue()) + '"');
    }
}
