package io.seckill.server.node;

/** The shoppers' static pages. */
final class StorefrontWiring {
    private StorefrontWiring() {}

    static void install(Core core) {}
}
