package io.seckill.server.web;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Refusal;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.atomic.AtomicLong;

/** A request's body on its way in, bounded in size, in time and, with all the others, in memory. */
final class Upload {
    /** A sign-in fits, so that no flood of large bodies can keep one out. */
    private static final int FREE_BYTES = 2048;

    /** Each time this much arrives, the body gets another second. */
    private static final int MIN_BYTES_PER_SECOND = 8 * 1024;

    /** The bytes that bodies may hold between them, from their arrival until their calls are answered. */
    record Budget(long maxBytes, AtomicLong heldBytes) {
        Budget(long maxBytes) {
            this(maxBytes, new AtomicLong());
        }
    }

    private final Call call;
    private final Budget budget;
    private final int graceSeconds;
    private Buffer body = Buffer.buffer();
    private long chargedBytes;
    private int seconds;
    private boolean whole;

    Upload(Call call, Budget budget, int graceSeconds) {
        this.call = call;
        this.budget = budget;
        this.graceSeconds = graceSeconds;
    }

    void readThen(Runnable next) {
        HttpServerRequest request = call.request();
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared.strip()) > call.route().maxBodyBytes()) {
            refuseAsTooLarge();
            return;
        }
        call.uploading(this);
        if (call.awaitsContinue()) {
            request.response().writeContinue();
        }
        request.exceptionHandler(failure -> {
            if (!whole) {
                call.refuseUnread(ErrorCode.MALFORMED_REQUEST);
            }
        });
        request.handler(this::add);
        request.endHandler(_ -> {
            if (!call.answered()) {
                whole = true;
                call.received(body.getBytes());
                body = Buffer.buffer(0);
                next.run();
            }
        });
    }

    private void add(Buffer chunk) {
        if (call.answered()) {
            return;
        }
        int length = body.length() + chunk.length();
        if (length > call.route().maxBodyBytes()) {
            refuseAsTooLarge();
        } else if (charge(Math.max(0, length - FREE_BYTES) - chargedBytes)) {
            body.appendBuffer(chunk);
        } else {
            call.refuse(ErrorCode.OVERLOADED);
        }
    }

    /** A body that is alone always fits, or its route's own limit would be a lie. */
    private boolean charge(long bytes) {
        chargedBytes += bytes;
        return bytes == 0 || budget.heldBytes.addAndGet(bytes) <= Math.max(budget.maxBytes, chargedBytes);
    }

    void secondPassed() {
        if (!whole && ++seconds > graceSeconds + body.length() / MIN_BYTES_PER_SECOND) {
            call.refuseUnread(ErrorCode.REQUEST_TIMEOUT);
        }
    }

    void release() {
        if (chargedBytes > 0) {
            budget.heldBytes.addAndGet(-chargedBytes);
        }
        body = Buffer.buffer(0);
    }

    private void refuseAsTooLarge() {
        String detail = "The body may have at most " + call.route().maxBodyBytes() + " bytes";
        call.refuse(new Refusal(Problem.of(ErrorCode.TOO_LARGE, detail, "body"), 1));
    }
}
