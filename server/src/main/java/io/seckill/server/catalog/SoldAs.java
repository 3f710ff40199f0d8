package io.seckill.server.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The SKU and name of a sale's orders that were placed before {@code until}. It is in the sale's row, so no order pays for it. */
public record SoldAs(long until, String sku, String name) {
    /** By then every node shows a new name, so an order never has one that its shopper could not have seen. */
    private static final long SPREAD_MILLIS = 1000;

    /** The row is read for each batch of orders. Past this, later orders keep the last name that fitted. */
    private static final int MAX_EARLIER_BYTES = 16 * 1024;

    /** Oldest first, from a row of {@code sales} with its product's {@code sku} and {@code name}. The last has no end. */
    public static List<SoldAs> read(Row row) {
        List<SoldAs> all = new ArrayList<>();
        String earlier = row.stringOrNull("sold_earlier");
        if (earlier != null) {
            Collections.addAll(all, Json.read("[" + earlier + "]", SoldAs[].class));
        }
        all.add(new SoldAs(
                Long.MAX_VALUE,
                requireNonNullElse(row.stringOrNull("sold_sku"), row.getString("sku")),
                requireNonNullElse(row.stringOrNull("sold_name"), row.getString("name"))));
        return all;
    }

    /** Gives the orders still to come the products' new SKUs and names. Call it just before the commit. */
    static void follow(Sql sql, Collection<Long> productIds, long nowMillis) {
        if (!productIds.isEmpty()) {
            long until = nowMillis + SPREAD_MILLIS;
            sql.update("""
                    UPDATE sales FORCE INDEX (sales_product) SET
                        sold_earlier = IF(starts_at >= ?, sold_earlier,
                            CONCAT_WS(',', sold_earlier, JSON_OBJECT('until', ?, 'sku', sold_sku, 'name', sold_name))),
                        sold_sku = (SELECT p.sku FROM products p WHERE p.id = sales.product_id),
                        sold_name = (SELECT p.name FROM products p WHERE p.id = sales.product_id)
                    WHERE phase = 'live' AND sold_sku IS NOT NULL AND COALESCE(LENGTH(sold_earlier), 0) < ? AND product_id IN
                    """ + Sql.in(productIds), until, until, MAX_EARLIER_BYTES);
        }
    }
}
