package io.seckill.server.storefront;

import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** A file held in memory, plain and compressed. Its hash depends on its bytes alone, so all nodes agree on it. */
final class Asset {
    private static final int HASH_DIGITS = 16;

    /** Names gzip, and not with a weight of zero. */
    private static final Pattern ACCEPTS_GZIP =
            Pattern.compile("\\bgzip\\b(?!\\s*;\\s*q=0(?:\\.0*)?\\s*(?:,|$))", Pattern.CASE_INSENSITIVE);

    private final CharSequence mediaType;
    private final Buffer plain;
    private final Buffer compressed;
    private final String hash;
    private final CharSequence etag;

    Asset(String mediaType, byte[] content) {
        this.mediaType = HttpHeaders.createOptimized(mediaType);
        plain = Buffer.buffer(content);
        compressed = Buffer.buffer(gzip(content));
        hash = Secrets.sha256(content).substring(0, HASH_DIGITS);
        // Weak, because both encodings share it.
        etag = HttpHeaders.createOptimized("W/\"" + hash + '"');
    }

    String hash() {
        return hash;
    }

    void send(Call call, CharSequence cacheControl) {
        call.header(HttpHeaders.CACHE_CONTROL, cacheControl).header(HttpHeaders.ETAG, etag);
        call.request().response().headers().add(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        String known = call.request().getHeader(HttpHeaders.IF_NONE_MATCH);
        String encodings = call.request().getHeader(HttpHeaders.ACCEPT_ENCODING);
        if (known != null && known.contains(hash)) {
            call.empty(304);
        } else if (encodings != null && ACCEPTS_GZIP.matcher(encodings).find()) {
            call.header(HttpHeaders.CONTENT_ENCODING, "gzip").send(200, mediaType, compressed);
        } else {
            call.send(200, mediaType, plain);
        }
    }

    private static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zip = new GZIPOutputStream(bytes) {
            {
                def.setLevel(Deflater.BEST_COMPRESSION);
            }
        }) {
            zip.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
