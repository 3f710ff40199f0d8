package io.seckill.server.web;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redacted;
import io.seckill.server.platform.Refusal;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one error handler: it turns any failure into a problem that tells the client nothing of our insides. */
final class Errors {
    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);
    private static final Duration OUTAGE_NOTE_PAUSE = Duration.ofSeconds(5);
    private static final AtomicLong NEXT_OUTAGE_NOTE_NANOS = new AtomicLong(System.nanoTime());
    private static final Map<ErrorCode, Refusal> PLAIN = new EnumMap<>(ErrorCode.class);
    private static final Map<ErrorCode, Buffer> RENDERED = new EnumMap<>(ErrorCode.class);

    static {
        for (ErrorCode code : ErrorCode.values()) {
            PLAIN.put(code, new Refusal(code));
            RENDERED.put(code, Buffer.buffer(Json.bytes(plain(code).problem())));
        }
    }

    private Errors() {}

    static Refusal plain(ErrorCode code) {
        return requireNonNull(PLAIN.get(code));
    }

    /** A crowd is mostly refused, so a refusal with no particulars is rendered only once. */
    static Buffer render(Problem problem) {
        return problem.detail().equals(problem.title()) && problem.field() == null && problem.errors() == null
                ? requireNonNull(RENDERED.get(problem.code()))
                : Buffer.buffer(Json.bytes(problem));
    }

    /** An outage fails a whole crowd, so only one request now and then is logged. */
    private static void noteOutage(Throwable cause, Route route) {
        long due = NEXT_OUTAGE_NOTE_NANOS.get();
        long nowNanos = System.nanoTime();
        if (nowNanos - due >= 0 && NEXT_OUTAGE_NOTE_NANOS.compareAndSet(due, nowNanos + OUTAGE_NOTE_PAUSE.toNanos())) {
            LOG.warn("{} got a 503: {}", route, cause.getMessage());
        }
    }

    static Refusal refusalFor(Throwable cause, Route route) {

        if (cause instanceof Refusal refusal) {
            return refusal;
        }
        if (cause instanceof Outage) {
            noteOutage(cause, route);
            return plain(ErrorCode.UNAVAILABLE);
        }
        // The route's pattern, never the request's own path, which may hold a secret.
        LOG.error("{} failed", route, Redacted.of(cause));
        return plain(ErrorCode.INTERNAL);
    }
}
