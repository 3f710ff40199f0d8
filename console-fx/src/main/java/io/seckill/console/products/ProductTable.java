package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Thumbnail;
import io.seckill.model.product.Product;
import java.net.URI;

/** The columns by which a product is recognised, here and where one is picked for a sale. */
public final class ProductTable {
    private ProductTable() {}

    public static Table<Product> of(String id, URI server) {
        return new Table<Product>(id, tr("Products"), Product::id)
                .node("", 58, product -> Thumbnail.of(36, server, product.pictureUrl()))
                .twoLines(tr("Product"), Table.FLEXIBLE, Product::name, Product::sku)
                .number(tr("Usual price"), 130, product -> Formats.money(product.priceMinor(), product.currency()))
                .number(tr("Available"), 120, product -> Formats.count(product.available()));
    }
}
