package io.seckill.server.storefront;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.Encoder;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** A file held in memory, plain and compressed. Its hash depends on its bytes alone, so all nodes agree on it. */
final class Asset {
    private static final int HASH_DIGITS = 16;

    private record Encoded(CharSequence coding, Pattern accepted, Buffer content) {
        /** A client accepts a coding that it names, unless with a weight of zero. */
        Encoded(String coding, byte[] content) {
            this(
                    HttpHeaders.createOptimized(coding),
                    Pattern.compile(
                            "\\b" + coding + "\\b(?!\\s*;\\s*q=0(?:\\.0*)?\\s*(?:,|$))", Pattern.CASE_INSENSITIVE),
                    Buffer.buffer(content));
        }
    }

    private final CharSequence mediaType;
    private final Buffer plain;
    private final List<Encoded> smallestFirst = new ArrayList<>();
    private final String hash;
    private final CharSequence etag;

    Asset(String mediaType, byte[] content) {
        this.mediaType = HttpHeaders.createOptimized(mediaType);
        plain = Buffer.buffer(content);
        try {
            if (Brotli4jLoader.isAvailable()) {
                smallestFirst.add(new Encoded("br", Encoder.compress(content)));
            }
            smallestFirst.add(new Encoded("gzip", gzip(content)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        hash = Secrets.sha256(content).substring(0, HASH_DIGITS);
        // Weak, because all encodings share it.
        etag = HttpHeaders.createOptimized("W/\"" + hash + '"');
    }

    String hash() {
        return hash;
    }

    void send(Call call, CharSequence cacheControl) {
        call.header(HttpHeaders.CACHE_CONTROL, cacheControl).header(HttpHeaders.ETAG, etag);
        String known = call.request().getHeader(HttpHeaders.IF_NONE_MATCH);
        if (known != null && known.contains(hash)) {
            varying(call).empty(304);
        } else {
            send(call, 200);
        }
    }

    void send(Call call, int status) {
        String encodings = varying(call).request().getHeader(HttpHeaders.ACCEPT_ENCODING);
        for (Encoded each : smallestFirst) {
            if (encodings != null && each.accepted.matcher(encodings).find()) {
                call.header(HttpHeaders.CONTENT_ENCODING, each.coding).send(status, mediaType, each.content);
                return;
            }
        }
        call.send(status, mediaType, plain);
    }

    private static Call varying(Call call) {
        call.request().response().headers().add(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        return call;
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zip = new GZIPOutputStream(bytes) {
            {
                def.setLevel(Deflater.BEST_COMPRESSION);
            }
        }) {
            zip.write(content);
        }
        return bytes.toByteArray();
    }
}
