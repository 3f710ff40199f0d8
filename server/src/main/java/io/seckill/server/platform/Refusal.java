package io.seckill.server.platform;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;

/** Ends a request with an error answer and rolls back its transaction. It is expected, so it has no stack trace. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;
    private final int retryAfterSeconds;

    public Refusal(Problem problem, int retryAfterSeconds) {
        super(problem.detail(), null, false, false);
        this.problem = problem;
        this.retryAfterSeconds = retryAfterSeconds;
    }

    public Refusal(ErrorCode code, String detail) {
        this(Problem.of(code, detail, null), 1);
    }

    public Refusal(ErrorCode code) {
        this(code, code.title());
    }

    /** The fault reads on from the field's name: {@code badField("endsAt", "must be after startsAt")}. */
    public static Refusal badField(String field, String fault) {
        return new Refusal(Problem.of(ErrorCode.BAD_FIELD, field + " " + fault, field), 1);
    }

    public static Refusal notFound(String what) {
        return new Refusal(ErrorCode.NOT_FOUND, "There is no such " + what);
    }

    public Problem problem() {
        return problem;
    }

    /** Sent with a 429 or a 503. */
    public int retryAfterSeconds() {
        return retryAfterSeconds;
    }
}
