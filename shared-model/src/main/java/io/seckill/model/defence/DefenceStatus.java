package io.seckill.model.defence;

import io.seckill.model.Doc;

/** The load on the node that answered. */
public record DefenceStatus(
        Shedding shedding,
        @Doc("Of the slowest event loop") long lagMillis,

        @Doc("Requests that are being worked on, without waits and streams")
        int inFlight,

        int connections) {}
