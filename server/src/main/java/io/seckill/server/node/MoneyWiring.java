package io.seckill.server.node;

/** Payments, the checkout, exports and webhooks. */
final class MoneyWiring {
    private MoneyWiring() {}

    static void install(Core core) {}
}
