package io.seckill.sim.admin;

/** The simulation cannot start or cannot go on. The message is for its user. */
public final class SimulationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SimulationException(String message) {
        super(message);
    }
}
