package io.seckill.server.catalog;

import io.seckill.model.Ids;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.List;

/**
 * A row of {@code products}, with what its sales have of it.
 *
 * @param frozen unsold units that are in sales
 * @param onSale whether a sale has its units or can still be given some
 */
record ProductRow(
        long id,
        NewProduct fields,
        int frozen,
        boolean onSale,
        Place place,
        List<String> pictureUrls,
        boolean archived) {

    /** One statement, so that units on their way between a product and a sale are counted once. */
    private static final String SELECT =
            "SELECT p.*, " + Variant.COLUMNS + ", (SELECT SUM(s.available + s.held) FROM sales s"
                    + " WHERE s.product_id = p.id AND s.phase NOT IN ('draft', 'deleted')"
                    + " AND (s.phase <> 'closed' OR s.held > 0)) AS frozen FROM products p WHERE ";

    /** The condition may go on to order and limit the rows. */
    static List<ProductRow> where(Sql sql, String condition, Object... arguments) {
        return sql.list(SELECT + condition, ProductRow::read, arguments);
    }

    /** Read after the locks are won: units pass between a product and a sale only under them. */
    static List<ProductRow> locked(Sql sql, Collection<Long> ids) {
        lock(sql, ids);
        return where(sql, "p.id IN " + Sql.in(ids) + " ORDER BY p.position, p.id");
    }

    static void lock(Sql sql, Collection<Long> ids) {
        sql.number("SELECT COUNT(*) FROM products FORCE INDEX (PRIMARY) WHERE id IN " + Sql.in(ids) + " FOR UPDATE");
    }

    private static ProductRow read(Row row) {
        Variant variant = Variant.read(row);
        Place place =
                new Place(variant.articleId(), row.getInt("position"), new Options(variant.size(), variant.colour()));
        int frozen = row.getInt("frozen");
        boolean onSale = row.intOrNull("frozen") != null;
        NewProduct fields = new NewProduct(
                row.getString("sku"),
                row.getString("name"),
                row.getString("description"),
                row.getLong("price_minor"),
                row.getString("currency"),
                row.getInt("available") + frozen);
        return new ProductRow(
                row.getLong("id"), fields, frozen, onSale, place, variant.pictureUrls(), row.getBoolean("archived"));
    }

    boolean is(NewProduct wanted, Place at) {
        return fields.equals(wanted) && place.equals(at);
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
                pictureUrls.isEmpty() ? null : pictureUrls.getFirst(),
                archived,
                Ids.ARTICLE.format(place.articleId()),
                place.options().size(),
                place.options().colour());
    }
}
