package io.seckill.server.node;

import io.seckill.server.catalog.ImportRoute;
import io.seckill.server.catalog.Pictures;
import io.seckill.server.catalog.ProductRoutes;
import io.seckill.server.catalog.Products;

/** The goods. */
final class CatalogParts {
    private CatalogParts() {}

    static void add(Services s) {
        Products products = new Products(s.database, s.clock, s.revisions);
        new ProductRoutes(products).addTo(s.routes);
        new Pictures(s.database, products, s.office).addTo(s.routes);
        s.routes.add(new ImportRoute(s.database, s.clock, s.revisions, s.office).route());
    }
}
