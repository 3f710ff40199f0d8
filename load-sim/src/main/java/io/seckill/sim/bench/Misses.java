package io.seckill.sim.bench;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The requests that a cache passed on to the node, and what they come to for the crowd that its clients stand for. */
record Misses(List<Miss> all) {
    /** For nginx. The address is "-" where the cache answered, and the status is "-" where it may not keep the answer. */
    static final String LOG_FORMAT =
            "$msec $upstream_cache_status $http_stands_for $request_method $uri $upstream_addr";

    /** {@code second} counts from the start of the sale. */
    record Miss(long second, String kind, long standsFor) {}

    record Kind(long sampled, long sum, long peak) {}

    /** What the cache holds reaches the node once a second for any crowd, so it stands only for itself. */
    static Misses read(Stream<String> log, Instant start) {
        return new Misses(log.map(line -> line.split(" "))
                .filter(cells -> !cells[5].equals("-"))
                .map(cells -> new Miss(
                        Math.floorDiv(Long.parseLong(cells[0].replace(".", "")) - start.toEpochMilli(), 1000),
                        cells[3] + " " + cells[4].replaceAll("/[so]_\\w+", "/ID"),
                        cells[1].equals("-") ? Long.parseLong(cells[2]) : 1))
                .toList());
    }

    Map<String, Kind> byKind() {
        return all.stream()
                .collect(Collectors.groupingBy(
                        Miss::kind, TreeMap::new, Collectors.collectingAndThen(Collectors.toList(), Misses::total)));
    }

    Kind total() {
        return total(all);
    }

    Misses before(long second) {
        return new Misses(all.stream().filter(miss -> miss.second < second).toList());
    }

    private static Kind total(List<Miss> misses) {
        Map<Long, Long> bySecond =
                misses.stream().collect(Collectors.groupingBy(Miss::second, Collectors.summingLong(Miss::standsFor)));
        return new Kind(
                misses.size(),
                misses.stream().mapToLong(Miss::standsFor).sum(),
                bySecond.values().stream().max(Comparator.naturalOrder()).orElse(0L));
    }
}
