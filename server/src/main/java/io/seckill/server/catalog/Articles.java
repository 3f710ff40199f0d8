package io.seckill.server.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.VariantEdit;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Creates, edits and finds articles, each with all its variants. Calls await. */
public final class Articles {
    /** Common words fill a page from the newest rows. For rarer ones, a pass over the table takes half as long as one by its index. */
    static final int ROWS_BY_INDEX = 2000;

    private final Database database;
    private final Clock clock;
    private final Products products;

    public Articles(Database database, Clock clock, Products products) {
        this.database = database;
        this.clock = clock;
        this.products = products;
    }

    Article get(long id) {
        return database.call(sql -> load(sql, id));
    }

    /** Newest first, from below the id {@code before}. An article is archived when all its variants are. */
    List<Article> search(Search search, long before, int limit) {
        return database.call(sql -> {
            long floor = sql.number(
                    "SELECT article_id FROM products WHERE article_id < ? ORDER BY article_id DESC LIMIT 1 OFFSET ?",
                    before,
                    ROWS_BY_INDEX);
            List<Long> ids = new ArrayList<>(matching(sql, search, "products_article", floor, before, limit));
            if (ids.size() < limit && floor > 0) {
                ids.addAll(matching(
                        sql,
                        search,
                        search.words().isEmpty() ? "products_article" : "PRIMARY",
                        0,
                        floor,
                        limit - ids.size()));
            }
            return ids.isEmpty() ? List.<Article>of() : read(sql, ids);
        });
    }

    private static List<Long> matching(Sql sql, Search search, String index, long from, long before, int limit) {
        return sql.list(
                "SELECT DISTINCT p.article_id FROM products p FORCE INDEX (" + index + ") WHERE p.article_id >= " + from
                        + " AND p.article_id < " + before + search.condition()
                        + (search.archived()
                                ? " AND NOT EXISTS (SELECT 1 FROM products o WHERE o.article_id = p.article_id AND NOT o.archived)"
                                : "")
                        + " ORDER BY p.article_id DESC LIMIT " + limit,
                row -> row.getLong(1),
                search.arguments());
    }

    Article create(NewArticle article, long id) {
        ArticleEdit edit =
                new ArticleEdit(article.name(), article.description(), article.currency(), null, article.variants());
        return products.transaction(sql -> {
            // A repeat of a call that was cut off has the same id.
            if (variantIds(sql, id).isEmpty()) {
                apply(sql, id, edit);
            }
            return load(sql, id);
        });
    }

    Article edit(long id, ArticleEdit edit) {
        return products.transaction(sql -> {
            lock(sql, id);
            apply(sql, id, edit);
            return load(sql, id);
        });
    }

    /** Changes the list of an article's pictures, and has its sales show them. */
    Article changePictures(long id, BiFunction<Sql, List<String>, List<String>> change) {
        return products.transaction(sql -> {
            List<Long> variantIds = lock(sql, id);
            Gallery.set(sql, id, change.apply(sql, Gallery.of(sql, id)));
            Ledger.republishProducts(sql, variantIds);
            return load(sql, id);
        });
    }

    private void apply(Sql sql, long id, ArticleEdit edit) {
        List<VariantEdit> named = requireNonNullElse(edit.variants(), List.of());
        Set<Long> ids = new HashSet<>(variantIds(sql, id));
        named.stream()
                .map(VariantEdit::productId)
                .filter(Objects::nonNull)
                .forEach(text -> ids.add(Ids.PRODUCT.parse(text)));
        Map<Long, ProductRow> unnamed = new LinkedHashMap<>();
        if (!ids.isEmpty()) {
            ProductRow.locked(sql, ids).forEach(product -> unnamed.put(product.id(), product));
        }
        ArticleChange change =
                new ArticleChange(sql, new ProductChanges(sql, clock), id, edit, List.copyOf(unnamed.values()));
        for (int i = 0; i < named.size(); i++) {
            VariantEdit variant = named.get(i);
            try {
                ProductRow present =
                        variant.productId() == null ? null : unnamed.remove(Ids.PRODUCT.parse(variant.productId()));
                if (variant.productId() != null && present == null) {
                    throw Refusal.badField("productId", "must name a product, and only once");
                }
                change.add(present, variant);
            } catch (Refusal e) {
                Problem problem = e.problem();
                throw new Refusal(
                        Problem.of(problem.code(), problem.detail(), "variants[" + i + "]." + problem.field()), 1);
            }
        }
        unnamed.values().forEach(product -> change.add(product, ArticleChange.AS_IT_IS));
        change.finish();
    }

    /** Gives the variants' ids. */
    private static List<Long> lock(Sql sql, long id) {
        List<Long> variantIds = variantIds(sql, id);
        if (variantIds.isEmpty()) {
            throw Refusal.notFound("article");
        }
        ProductRow.lock(sql, variantIds);
        return variantIds;
    }

    static List<Long> variantIds(Sql sql, long id) {
        return sql.list("SELECT id FROM products WHERE article_id = ?", row -> row.getLong(1), id);
    }

    private static Article load(Sql sql, long id) {
        return read(sql, List.of(id)).stream().findFirst().orElseThrow(() -> Refusal.notFound("article"));
    }

    private static List<Article> read(Sql sql, List<Long> ids) {
        return ProductRow.where(sql, "p.article_id IN " + Sql.in(ids) + " ORDER BY p.article_id DESC, p.position, p.id")
                .stream()
                .collect(Collectors.groupingBy(
                        product -> product.place().articleId(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Articles::show)
                .toList();
    }

    private static Article show(List<ProductRow> variants) {
        ProductRow first = variants.stream()
                .filter(variant -> !variant.archived())
                .findFirst()
                .orElse(variants.getFirst());
        return new Article(
                Ids.ARTICLE.format(first.place().articleId()),
                first.fields().name(),
                first.fields().description(),
                first.pictureUrls(),
                variants.stream().map(ProductRow::show).toList());
    }
}
