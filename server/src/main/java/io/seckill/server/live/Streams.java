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
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The open streams of server-sent events, each about one sale or one campaign. */
final class Streams {
    static final String MEDIA_TYPE = "text/event-stream";
    static final int MAX_OPEN = 256;

    /** Events that the network has not taken; a client further behind is dropped. */
    static final int MAX_UNSENT = 5;

    /** A sale, a campaign, or all sales, with the ids whose counts add up to it. */
    record Subject(long id, List<Long> saleIds) {}

    /** Only its event loop touches it. */
    private final class Stream {
        final Context context = requireNonNull(Vertx.currentContext());
        final Call call;
        final Subject subject;
        final HttpServerResponse response;
        int unsent;

        Stream(Call call, Subject subject, HttpServerResponse response) {
            this.call = call;
            this.subject = subject;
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
        open(call, new Subject(saleId, List.of(saleId)));
    }

    void open(Call call, Subject subject) {
        if (open.size() >= MAX_OPEN) {
            throw new Refusal(ErrorCode.OVERLOADED, "This node already serves " + MAX_OPEN + " live streams");
        }
        HttpServerResponse response =
                call.header(HttpHeaders.CACHE_CONTROL, "no-store").header("X-Accel-Buffering", "no").stream(MEDIA_TYPE);
        if (call.request().method().equals(HttpMethod.HEAD)) {
            response.end();
            return;
        }
        Stream stream = new Stream(call, subject, response);
        open.add(stream);
        // A draining node would otherwise wait for streams that never finish.
        call.whenDraining(stream::end);
        stream.send(Buffer.buffer("retry: 1000\n\n"));
    }

    Set<Long> watched() {
        return open.stream().flatMap(stream -> stream.subject.saleIds.stream()).collect(Collectors.toSet());
    }

    /** Of a campaign that has gained a sale between two streams' opening, the longer list stands for both. */
    Collection<Subject> subjects() {
        return open.stream()
                .map(stream -> stream.subject)
                .collect(Collectors.toMap(
                        Subject::id,
                        subject -> subject,
                        BinaryOperator.maxBy(Comparator.comparingInt(subject -> subject.saleIds.size()))))
                .values();
    }

    int count() {
        return open.size();
    }

    void send(long id, Record content) {
        Buffer event = Buffer.buffer("data: ").appendBytes(Json.bytes(content)).appendString("\n\n");
        open.stream()
                .filter(stream -> stream.subject.id == id)
                .forEach(stream -> stream.context.runOnContext(_ -> stream.send(event)));
    }

    void end(long id) {
        open.stream()
                .filter(stream -> stream.subject.id == id)
                .forEach(stream -> stream.context.runOnContext(_ -> stream.end()));
    }
}
