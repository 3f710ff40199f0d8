package io.seckill.server.bench;

/** The benchmark cannot give an honest figure. */
public final class BenchFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BenchFailure(String message) {
        super(message);
    }
}
