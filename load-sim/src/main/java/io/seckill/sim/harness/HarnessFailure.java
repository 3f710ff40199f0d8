package io.seckill.sim.harness;

/** The benchmark cannot give an honest figure, or the drill a verdict. */
public final class HarnessFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public HarnessFailure(String message) {
        super(message);
    }
}
