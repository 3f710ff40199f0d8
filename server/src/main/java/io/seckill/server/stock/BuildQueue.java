package io.seckill.server.stock;

import io.seckill.server.platform.Job;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The gates that were found unusable, until a builder has had its try at each. */
final class BuildQueue {
    private final SequencedSet<Long> requested = new LinkedHashSet<>();
    private final Set<Long> building = new HashSet<>();
    private final List<Job> builders = new CopyOnWriteArrayList<>();

    void servedBy(Job builder) {
        builders.add(builder);
    }

    synchronized void request(long gateId) {
        if (!building.contains(gateId) && requested.add(gateId)) {
            builders.forEach(Job::wake);
        }
    }

    /** Ahead of the gates that nobody is trying to buy from. */
    synchronized void requestUrgently(long gateId) {
        if (!building.contains(gateId)) {
            requested.addFirst(gateId);
            builders.forEach(Job::wake);
        }
    }

    void buildAll(LongConsumer build) {
        for (Long gateId = next(); gateId != null; gateId = next()) {
            try {
                build.accept(gateId);
            } finally {
                done(gateId);
            }
        }
    }

    private synchronized @Nullable Long next() {
        if (requested.isEmpty()) {
            return null;
        }
        building.add(requested.getFirst());
        return requested.removeFirst();
    }

    private synchronized void done(long gateId) {
        building.remove(gateId);
    }
}
