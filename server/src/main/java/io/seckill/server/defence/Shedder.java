package io.seckill.server.defence;

import io.seckill.model.Json;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.model.defence.DefenceStatus;
import io.seckill.model.defence.Shedding;
import io.seckill.server.platform.Inbox;
import io.seckill.server.web.Call;
import io.seckill.server.web.Load;
import io.seckill.server.web.Priority;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides what an overloaded node turns away. Lag never sheds a real purchase, which costs its event loop hardly more
 * than a refusal would; only the number in flight does.
 */
final class Shedder {
    private static final Logger LOG = LoggerFactory.getLogger(Shedder.class);

    /** Half of the inbox's queue, so that the rest is there for payments and staff. */
    private static final int MAX_WAITING_FOR_WORKERS = 2048;

    private final Load load;
    private final Inbox inbox;
    private final Clients clients;
    private final Supplier<DefenceSettings> settings;
    private final List<LagGauge> gauges = new CopyOnWriteArrayList<>();
    private volatile Shedding shedding = Shedding.NOTHING;

    Shedder(Load load, Inbox inbox, Clients clients, Supplier<DefenceSettings> settings) {
        this.load = load;
        this.inbox = inbox;
        this.clients = clients;
        this.settings = settings;
        load.watchLoops(this::watcher);
    }

    private Load.LoopWatcher watcher() {
        LagGauge gauge = new LagGauge();
        gauges.add(gauge);
        return (lagMillis, requests) -> {
            Shedding before = gauge.shedding();
            gauge.tick(lagMillis, requests, settings.get().maxLagMillis());
            if (gauge.shedding() != before) {
                followWorstLoop();
            }
        };
    }

    private synchronized void followWorstLoop() {
        Shedding worst = gauges.stream()
                .map(LagGauge::shedding)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        if (worst != shedding) {
            LOG.warn("Event-loop lag now sheds {}", Json.name(worst));
            shedding = worst;
        }
    }

    boolean sheds(Call call) {
        Priority priority = call.route().priority();
        Shedding step = shedding;
        int most = settings.get().maxInFlight();
        int buying = load.inFlight(Priority.BUY);
        int alike = load.inFlight(priority);
        boolean strained = step != Shedding.NOTHING || Math.max(alike, buying) * 2 >= most;
        if (strained && clients.rehearses(call)) {
            return true;
        }
        if (priority == Priority.ESSENTIAL) {
            return false;
        }
        // Each priority has its own count, so that a storm of sign-ins leaves buying all of its room.
        return alike >= most
                || (call.route().blocks() && inbox.waiting() >= MAX_WAITING_FOR_WORKERS)
                || (priority == Priority.BROWSE && step.compareTo(Shedding.BROWSING) >= 0)
                || (priority == Priority.ENTER && (step == Shedding.ENTRANTS || buying * 4 >= most * 3));
    }

    DefenceStatus status() {
        return new DefenceStatus(
                shedding,
                gauges.stream().mapToLong(LagGauge::lagMillis).max().orElse(0),
                Arrays.stream(Priority.values()).mapToInt(load::inFlight).sum(),
                load.connections());
    }
}
