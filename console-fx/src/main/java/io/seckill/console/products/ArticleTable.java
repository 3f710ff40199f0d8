package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Thumbnail;
import io.seckill.model.product.Article;
import io.seckill.model.product.Product;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns by which an article is recognised, here and where one is picked for a sale. */
public final class ArticleTable {
    private ArticleTable() {}

    public static Table<Article> of(String id, URI server) {
        return new Table<Article>(id, tr("Products"), Article::id)
                .node("", 58, article -> Thumbnail.of(36, server, article.pictureUrl()))
                .twoLines(tr("Product"), Table.FLEXIBLE, Article::name, ArticleTable::variants)
                .number(tr("Usual price"), 170, ArticleTable::prices)
                .number(tr("Available"), 110, article -> Formats.count(article.available()));
    }

    /** Its sizes and colours, or the SKU of a plain product. */
    private static String variants(Article article) {
        String options = Stream.of(values(article, Product::size), values(article, Product::colour))
                .map(values -> String.join(", ", values))
                .filter(values -> !values.isEmpty())
                .collect(Collectors.joining(" · "));
        return options.isEmpty() ? article.current().getFirst().sku() : options;
    }

    /** Each once, in the article's order. */
    static List<String> values(Article article, Function<Product, String> option) {
        return article.current().stream().map(option).distinct().toList();
    }

    /** What the variants' SKUs begin with, up to a whole word. */
    static String skuStem(Article article) {
        return article.current().stream()
                .map(Product::sku)
                .reduce(ArticleTable::sharedStart)
                .orElse("");
    }

    private static String sharedStart(String first, String second) {
        String stem = first;
        while (!stem.isEmpty() && !second.matches(Pattern.quote(stem) + "([-_./ ].*)?")) {
            stem = stem.replaceFirst("[-_./ ]?[^-_./ ]*$", "");
        }
        return stem;
    }

    private static String prices(Article article) {
        List<String> prices = article.current().stream()
                .sorted(Comparator.comparingLong(Product::priceMinor))
                .map(variant -> Formats.money(variant.priceMinor(), variant.currency()))
                .distinct()
                .toList();
        return prices.size() == 1 ? prices.getFirst() : prices.getFirst() + " – " + prices.getLast();
    }
}
