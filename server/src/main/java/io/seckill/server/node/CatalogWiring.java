package io.seckill.server.node;

import io.seckill.server.catalog.ImportRoute;
import io.seckill.server.catalog.Pictures;
import io.seckill.server.catalog.ProductRoutes;
import io.seckill.server.catalog.Products;

/** Products, their import and their pictures. */
final class CatalogWiring {
    private CatalogWiring() {}

    static void install(Core core) {
        Products products = new Products(core.platform());
        new ProductRoutes(products).addTo(core.routes());
        new Pictures(core.platform(), products).addTo(core.routes());
        core.routes().add(new ImportRoute(core.platform()).route());
    }
}
