package io.seckill.server.node;

import io.seckill.server.live.HealthCheck;

/** Health, live counters and metrics. */
final class LiveWiring {
    private LiveWiring() {}

    static void install(Core core) {
        HealthCheck health = new HealthCheck(core.platform(), core.relay()::connected);
        health.addTo(core.routes());
    }
}
