package io.seckill.server.live;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The open streams of server-sent events, each about one sale. */
final class Streams {
    static final String MEDIA_TYPE = "text/event-stream";
    static final int MAX_OPEN = 256;

    /** Events that the network has not taken; a client further behind is dropped. */
    static final int MAX_UNSENT = 5;

    /** Only its event loop touches it. */
    private final class Stream {
        final Context context = requireNonNull(Vertx.currentContext());
        final Call call;
        final long saleId;
        final HttpServerResponse response;
        int unsent;

        Stream(Call call, long saleId, HttpServerResponse response) {
            this.call = call;
            this.saleId = saleId;
            this.response = response;
        }

        void send(Buffer event) {
            if (response.closed() || response.ended()) {
                open.remove(this);
            } else if (unsent >= MAX_UNSENT) {
                open.remove(this);
                call.abort();
            } else if (!stillAdmitted.test(call)) {
                end();
            } else {
                unsent++;
                response.write(event).onComplete(_ -> unsent--);
            }
        }

        void end() {
            if (open.remove(this) && !response.closed()) {
                response.end();
            }
        }
    }

    private final Predicate<Call> stillAdmitted;
    private final Set<Stream> open = ConcurrentHashMap.newKeySet();

    Streams(Predicate<Call> stillAdmitted) {
        this.stillAdmitted = stillAdmitted;
    }

    void open(Call call, long saleId) {
        if (open.size() >= MAX_OPEN) {
            throw new Refusal(ErrorCode.OVERLOADED, "This node already serves " + MAX_OPEN + " live streams");
        }
        HttpServerResponse response =
                call.header(HttpHeaders.CACHE_CONTROL, "no-store").header("X-Accel-Buffering", "no").stream(MEDIA_TYPE);
        if (call.request().method().equals(HttpMethod.HEAD)) {
            response.end();
            return;
        }
        Stream stream = new Stream(call, saleId, response);
        open.add(stream);
        // A draining node would otherwise wait for streams that never finish.
        call.whenDraining(stream::end);
        stream.send(Buffer.buffer("retry: 1000\n\n"));
    }

    Set<Long> watched() {
        return open.stream().map(stream -> stream.saleId).collect(Collectors.toSet());
    }

    int count() {
        return open.size();
    }

    void send(long saleId, Record content) {
        Buffer event = Buffer.buffer("data: ").appendBytes(Json.bytes(content)).appendString("\n\n");
        open.stream()
                .filter(stream -> stream.saleId == saleId)
                .forEach(stream -> stream.context.runOnContext(_ -> stream.send(event)));
    }

    void end(long saleId) {
        open.stream()
                .filter(stream -> stream.saleId == saleId)
                .forEach(stream -> stream.context.runOnContext(_ -> stream.end()));
    }
}
