package io.seckill.console.live;

import io.seckill.model.live.Latency;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.Outcomes;
import io.seckill.model.live.Series;
import io.seckill.model.live.StockLevels;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A point of the charts, from the live stream or from the stored series. */
record Sample(
        long second,
        int stepSeconds,
        Outcomes requests,
        Latency latency,
        @Nullable StockLevels stock) {

    static Sample of(LiveFrame frame) {
        return new Sample(frame.at().getEpochSecond(), 1, frame.requests(), frame.latency(), frame.stock());
    }

    static List<Sample> of(Series series) {
        return series.points().stream()
                .map(point -> new Sample(
                        point.at().getEpochSecond(),
                        series.stepSeconds(),
                        point.requests(),
                        point.latency(),
                        point.stock()))
                .toList();
    }

    /** This second's stock, with no requests. */
    Sample idleAt(long later) {
        return new Sample(later, 1, new Outcomes(0, 0, 0, 0, 0, 0, 0, 0, 0), new Latency(0, 0, 0, 0), stock);
    }

    double perSecond(ToLongFunction<Outcomes> count) {
        return (double) count.applyAsLong(requests) / stepSeconds;
    }

    double units(ToLongFunction<StockLevels> level) {
        return stock == null ? 0 : (double) level.applyAsLong(stock);
    }
}
