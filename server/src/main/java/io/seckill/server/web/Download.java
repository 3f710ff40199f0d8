package io.seckill.server.web;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.vertx.core.Context;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A long answer that a virtual thread writes. It holds one chunk at a time, and waits for the client to take it. */
public final class Download extends OutputStream {
    private static final int CHUNK_BYTES = 256 * 1024;
    private static final int STALL_SECONDS = 30;

    /** A download keeps a place in the inbox for as long as it lasts, so it may not have them all. */
    private static final Semaphore RUNNING = new Semaphore(8);

    @FunctionalInterface
    public interface Source {
        /** A refusal thrown before the first chunk has gone becomes the answer. */
        void write(Call call, OutputStream out) throws IOException;
    }

    private final Call call;
    private final String mediaType;
    private final Context context = requireNonNull(Vertx.currentContext());
    private Buffer chunk = Buffer.buffer();

    private Download(Call call, String mediaType) {
        this.call = call;
        this.mediaType = mediaType;
    }

    static void send(Call call, String mediaType, Source source) {
        if (!RUNNING.tryAcquire()) {
            call.refuse(ErrorCode.OVERLOADED);
            return;
        }
        Download download = new Download(call, mediaType);
        call.inbox()
                .submit(() -> download.fill(source))
                .andThen(_ -> RUNNING.release())
                .onComplete(rest -> download.response().end(rest), failure -> {
                    boolean begun = call.answered();
                    if (begun) {
                        // It is the only way left to say that the file is not whole.
                        call.abort();
                    }
                    if (!begun || !(failure instanceof UncheckedIOException)) {
                        call.fail(failure);
                    }
                });
    }

    private Buffer fill(Source source) {
        try {
            source.write(call, this);
            return chunk;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpServerResponse response() {
        return call.answered() ? call.request().response() : call.stream(mediaType);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (call.request().method().equals(HttpMethod.HEAD)) {
            return;
        }
        chunk.appendBytes(bytes, offset, length);
        if (chunk.length() < CHUNK_BYTES) {
            return;
        }
        Buffer full = chunk;
        chunk = Buffer.buffer(CHUNK_BYTES * 2);
        Promise<Void> written = Promise.promise();
        context.runOnContext(_ ->
                response().write(full).timeout(STALL_SECONDS, TimeUnit.SECONDS).onComplete(written));
        if (!written.future().map(true).otherwise(false).await()) {
            throw new IOException("The client stopped reading");
        }
    }
}
