package io.seckill.model.draw;

import io.seckill.model.Doc;

/** A fair start's counts of orders. */
public record LineCounts(
        @Doc("Entries in the lobby; from the start, in the sealed list")
        long lobby,

        @Doc("Those who have joined since the start") long latecomers,

        @Doc("In line now") long waiting,

        @Doc("Turns given so far") long turns,

        @Doc("Turns that were claimed, or paid") long claims,

        @Doc("Turns that were missed or declined") long walkAways) {
    public static final LineCounts EMPTY = new LineCounts(0, 0, 0, 0, 0, 0);

    public LineCounts plus(LineCounts other) {
        return new LineCounts(
                lobby + other.lobby,
                latecomers + other.latecomers,
                waiting + other.waiting,
                turns + other.turns,
                claims + other.claims,
                walkAways + other.walkAways);
    }
}
