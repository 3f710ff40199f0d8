package io.seckill.server.catalog;

import io.seckill.model.Ids;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.List;

/**
 * A row of {@code products}, with what its sales have of it.
 *
 * @param frozen unsold units that are in sales
 * @param onSale whether a sale has its units or can still be given some
 */
record ProductRow(long id, NewProduct fields, int frozen, boolean onSale, Variant variant, boolean archived) {

    /** One statement, so that units on their way between a product and a sale are counted once. */
    private static final String SELECT =
            "SELECT p.*, " + Variant.COLUMNS + ", (SELECT SUM(s.available + s.held) FROM sales s"
                    + " WHERE s.product_id = p.id AND s.phase NOT IN ('draft', 'deleted')"
                    + " AND (s.phase <> 'closed' OR s.held > 0)) AS frozen FROM products p WHERE ";

    /** The condition may go on to order and limit the rows. */
    static List<ProductRow> where(Sql sql, String condition, Object... arguments) {
        return sql.list(SELECT + condition, ProductRow::read, arguments);
    }

    private static ProductRow read(Row row) {
        int frozen = row.getInt("frozen");
        boolean onSale = row.intOrNull("frozen") != null;
        NewProduct fields = new NewProduct(
                row.getString("sku"),
                row.getString("name"),
                row.getString("description"),
                row.getLong("price_minor"),
                row.getString("currency"),
                row.getInt("available") + frozen);
        return new ProductRow(row.getLong("id"), fields, frozen, onSale, Variant.read(row), row.getBoolean("archived"));
    }

    Product show() {
        return new Product(
                Ids.PRODUCT.format(id),
                fields.sku(),
                fields.name(),
                fields.description(),
                fields.priceMinor(),
                fields.currency(),
                fields.stock(),
                fields.stock() - frozen,
                variant.pictureUrl(),
                archived,
                Ids.ARTICLE.format(variant.articleId()),
                variant.size(),
                variant.colour());
    }
}
