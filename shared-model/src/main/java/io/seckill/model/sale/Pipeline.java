package io.seckill.model.sale;

/** How a rehearsal reads and buys, from the plainest design to the one that real sales use. */
public enum Pipeline {
    DATABASE,
    OPTIMISTIC,
    CACHED,
    QUEUED,
    BATCHED;

    public boolean usesGate() {
        return this == QUEUED || this == BATCHED;
    }

    public boolean cachesReads() {
        return this != DATABASE && this != OPTIMISTIC;
    }
}
