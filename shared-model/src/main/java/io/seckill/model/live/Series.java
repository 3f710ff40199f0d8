package io.seckill.model.live;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sale's stored counters, for replay. */
public record Series(
        String saleId,

        @Doc("The length of each point; divide a count by it for a rate")
        int stepSeconds,

        @Doc("Evenly spaced, from the first second with activity to the last")
        List<Point> points,

        @Doc("Over all the points") Outcomes requests,
        @Doc("Over all the points") Latency latency,
        @Doc("Of the whole sale") Funnel funnel) {

    public record Point(
            @Doc("The step's start") Instant at,
            Outcomes requests,
            Latency latency,

            @Doc("At the step's end; null before the first reading") @Nullable
            StockLevels stock,

            @Doc("The highest in the step") long queueLagMillis) {}
}
