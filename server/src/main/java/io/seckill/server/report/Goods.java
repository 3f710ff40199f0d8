package io.seckill.server.report;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.report.ArticleSold;
import io.seckill.model.report.GoodsSold;
import io.seckill.model.report.VariantSold;
import io.seckill.model.sale.Allocation;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Adds up paid orders by article, so that its sizes and its sales read as one thing. */
final class Goods {

    /** What one of {@link #paidOrders} costs. */
    static final String COST = "o.quantity * COALESCE(o.own_price_minor, s.first_price_minor, s.price_minor)";

    private record Key(long articleId, String currency) {}

    private record Sold(Listing sale, int position, VariantSold units) {}

    private Goods() {}

    /**
     * Takes the sale's id. Looking one order up costs as much as passing fifteen, so their history is used only where a
     * crowd may have entered or waited for far fewer units.
     */
    static String paidOrders(SaleRow sale) {
        String orders = sale.allocation() == Allocation.FIRST_COME && sale.waitlistEndsAt() == null
                ? "orders o FORCE INDEX (PRIMARY) ON o.sale_id = s.id"
                : "order_history h ON h.sale_id = s.id AND h.status = 'paid'"
                        + " STRAIGHT_JOIN orders o ON o.sale_id = h.sale_id AND o.serial = h.serial";
        return " FROM sales s STRAIGHT_JOIN " + orders + " WHERE s.id = ? AND o.status = 'paid'";
    }

    static GoodsSold of(Sql sql, Scope scope) {
        Map<Key, List<Sold>> articles = scope.sales(sql).stream()
                .filter(sale -> sale.row().phase() != Phase.DRAFT)
                .map(sale -> sold(sql, sale))
                .collect(Collectors.groupingBy(sold ->
                        new Key(sold.sale.variant().articleId(), sold.sale.row().currency())));
        return new GoodsSold(articles.values().stream()
                .map(Goods::article)
                .sorted(Comparator.comparing(ArticleSold::name).thenComparing(ArticleSold::currency))
                .toList());
    }

    private static Sold sold(Sql sql, Listing sale) {
        return sql.first(
                        "SELECT SUM(o.quantity), SUM(IF(o.tracking_number IS NULL, 0, o.quantity)), SUM(" + COST + "),"
                                + " (SELECT position FROM products WHERE id = ?)" + paidOrders(sale.row()),
                        row -> new Sold(
                                sale,
                                row.getInt(4),
                                new VariantSold(
                                        sale.row().option(),
                                        sale.sku(),
                                        row.getLong(1),
                                        row.getLong(2),
                                        row.getLong(3))),
                        sale.row().productId(),
                        sale.row().id())
                .orElseThrow();
    }

    private static ArticleSold article(List<Sold> sales) {
        Map<List<String>, VariantSold> variants = new LinkedHashMap<>();
        sales.stream()
                .sorted(Comparator.comparingInt(Sold::position))
                .map(Sold::units)
                .forEach(units -> variants.merge(
                        List.of(units.sku(), requireNonNullElse(units.option(), "")), units, Goods::plus));
        VariantSold all = variants.values().stream().reduce(Goods::plus).orElseThrow();
        Listing latest = sales.getLast().sale;
        long articleId = latest.variant().articleId();
        return new ArticleSold(
                articleId == Ids.NONE ? null : Ids.ARTICLE.format(articleId),
                latest.name(),
                latest.row().currency(),
                all.paidUnits(),
                all.shippedUnits(),
                all.goodsMinor(),
                List.copyOf(variants.values()));
    }

    private static VariantSold plus(VariantSold one, VariantSold other) {
        return new VariantSold(
                one.option(),
                one.sku(),
                one.paidUnits() + other.paidUnits(),
                one.shippedUnits() + other.shippedUnits(),
                one.goodsMinor() + other.goodsMinor());
    }
}
