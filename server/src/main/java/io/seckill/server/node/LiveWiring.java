package io.seckill.server.node;

/** Health, live counters and metrics. */
final class LiveWiring {
    private LiveWiring() {}

    static void install(Core core) {}
}
