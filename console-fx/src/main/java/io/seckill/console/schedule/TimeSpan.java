package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stretch of time that the timeline shows. */
record TimeSpan(Zoom zoom, ZonedDateTime from) {
    enum Zoom {
        DAY,
        WEEK,
        MONTH
    }

    static TimeSpan around(Zoom zoom, Instant instant, ZoneId zone) {
        return new TimeSpan(zoom, instant.atZone(zone).toLocalDate().atStartOfDay(zone));
    }

    TimeSpan moved(int spans) {
        return new TimeSpan(zoom, from.plusDays(spans * days()));
    }

    /** From 0 at the left edge to 1 at the right. */
    double position(Instant instant) {
        return (double) Duration.between(from.toInstant(), instant).toSeconds()
                / Duration.between(from, from.plusDays(days())).toSeconds();
    }

    List<Instant> ticks() {
        Stream<ZonedDateTime> ticks = switch (zoom) {
            case DAY -> IntStream.range(0, 6).mapToObj(i -> from.withHour(4 * i));
            case WEEK -> IntStream.range(0, 7).mapToObj(from::plusDays);
            case MONTH -> IntStream.range(0, 4).mapToObj(from::plusWeeks);
        };
        return ticks.map(ZonedDateTime::toInstant).toList();
    }

    String tickName(Instant tick) {
        return Formats.pattern(
                switch (zoom) {
                    case DAY -> "HH:mm";
                    case WEEK -> tr("EEE d");
                    case MONTH -> tr("d MMM");
                },
                tick);
    }

    String name() {
        String first = Formats.pattern(tr("d MMM"), from.toInstant());
        return zoom == Zoom.DAY
                ? first
                : first + " – "
                        + Formats.pattern(tr("d MMM"), from.plusDays(days() - 1).toInstant());
    }

    private long days() {
        return switch (zoom) {
            case DAY -> 1;
            case WEEK -> 7;
            case MONTH -> 28;
        };
    }
}
