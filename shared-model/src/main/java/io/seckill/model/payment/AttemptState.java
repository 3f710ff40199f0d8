package io.seckill.model.payment;

public enum AttemptState {
    /** It waits for its turn at the provider. */
    QUEUED,
    OPEN,
    /** It could not be closed, and no longer holds its order back. It is watched in case it is paid. */
    SUPERSEDED,
    PAID,
    CLOSED,
    /** The provider would not start it. */
    FAILED
}
