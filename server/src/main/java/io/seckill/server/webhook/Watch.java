package io.seckill.server.webhook;

import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Tells staff of the endpoints whose events are not getting through. */
final class Watch {
    /** A receiver's restart or deployment is over sooner, and needs nobody. */
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    private static final Duration NOTED_FOR = Duration.ofSeconds(30);

    private final Database database;
    private final Clock clock;
    private final Troubles troubles;
    private List<Trouble> noted = List.of();

    Watch(Database database, Clock clock, Troubles troubles) {
        this.database = database;
        this.clock = clock;
        this.troubles = troubles;
    }

    /** Awaits. */
    void look(List<Endpoint> endpoints) {
        long beforeMillis = clock.millis() - PATIENCE.toMillis();
        List<Trouble> found = new ArrayList<>();
        for (Endpoint endpoint : endpoints) {
            if (endpoint.gone()) {
                found.add(new Trouble(Trouble.Kind.WEBHOOK_GONE, endpoint.toString()));
            } else if (endpoint.enabled()
                    && database.call(sql -> DeliveryLog.isStuck(sql, endpoint.id(), beforeMillis))) {
                found.add(new Trouble(Trouble.Kind.WEBHOOK_FAILING, endpoint.toString()));
            }
        }
        found.forEach(trouble -> troubles.note(trouble, NOTED_FOR));
        noted.stream().filter(trouble -> !found.contains(trouble)).forEach(troubles::clear);
        noted = found;
    }
}
