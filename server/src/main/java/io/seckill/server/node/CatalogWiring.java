package io.seckill.server.node;

/** Products, their import and their pictures. */
final class CatalogWiring {
    private CatalogWiring() {}

    static void install(Core core) {}
}
