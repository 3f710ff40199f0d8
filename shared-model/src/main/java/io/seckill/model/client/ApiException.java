package io.seckill.model.client;

import io.seckill.model.Problem;

/** The server answered with an error. A server that cannot be reached gives an {@link UncheckedIOException}. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    public ApiException(Problem problem) {
        super(problem.detail());
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
