package io.seckill.server.node;

import io.seckill.server.catalog.Articles;
import io.seckill.server.catalog.ImportRoute;
import io.seckill.server.catalog.PictureRoutes;
import io.seckill.server.catalog.Pictures;
import io.seckill.server.catalog.ProductRoutes;
import io.seckill.server.catalog.Products;
import io.seckill.server.spreadsheet.Imports;

/** The goods. */
final class CatalogParts {
    private CatalogParts() {}

    static void add(Services s) {
        Products products = new Products(s.database, s.clock, s.revisions);
        Articles articles = new Articles(s.database, s.clock, products);
        new ProductRoutes(products, articles).addTo(s.routes);
        new PictureRoutes(products, articles, s.office).addTo(s.routes);
        new Pictures(s.database, s.office).addTo(s.routes);
        new ImportRoute(s.database, s.clock, s.revisions).addTo(s.routes, new Imports(s.database, s.office));
    }
}
