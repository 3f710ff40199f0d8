package io.seckill.server.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.ProductEdit;
import io.seckill.model.product.VariantEdit;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One edit of an article, applied to each of its variants in turn. */
final class ArticleChange {
    static final VariantEdit AS_IT_IS = new VariantEdit(null, null, null, null, null, null, null);

    private final Sql sql;
    private final ProductChanges changes;
    private final long articleId;
    private final ArticleEdit edit;
    private final Lineup lineup;
    private final String name;
    private final String description;
    private final String currency;
    private final boolean reorders;
    private int added;

    /** @param locked the article's variants, and the products that are to join it */
    ArticleChange(Sql sql, ProductChanges changes, long articleId, ArticleEdit edit, List<ProductRow> locked) {
        this.sql = sql;
        this.changes = changes;
        this.articleId = articleId;
        this.edit = edit;
        List<ProductRow> before = locked.stream()
                .filter(product -> product.place().articleId() == articleId)
                .toList();
        lineup = new Lineup(before);
        NewProduct first = before.stream()
                .min(Comparator.comparing(ProductRow::archived))
                .map(ProductRow::fields)
                .orElse(new NewProduct("", "", "", 0, "", 0));
        name = Fields.name(requireNonNullElse(edit.name(), first.name()));
        description = Fields.description(requireNonNullElse(edit.description(), first.description()));
        currency = Fields.currency("currency", requireNonNullElse(edit.currency(), first.currency()))
                .getCurrencyCode();
        List<VariantEdit> named = requireNonNullElse(edit.variants(), List.of());
        reorders = named.stream().filter(variant -> variant.productId() != null).count() == locked.size();
    }

    /** {@code present} is null for a new variant. */
    void add(@Nullable ProductRow present, VariantEdit variant) {
        Options before = present == null ? Options.NONE : present.place().options();
        Options options = Options.checked(
                requireNonNullElse(variant.size(), before.size()),
                requireNonNullElse(variant.colour(), before.colour()));
        Place place = reorders ? new Place(articleId, added++, options) : lineup.place(articleId, present, options);
        Boolean archived = variant.archived() != null ? variant.archived() : edit.archived();
        String sku = present == null ? create(variant, place) : update(present, variant, place, archived);
        lineup.add(sku, options, present != null && requireNonNullElse(archived, present.archived()))
                .ifPresent(problem -> {
                    throw new Refusal(problem, 1);
                });
    }

    void finish() {
        changes.finish();
    }

    private String create(VariantEdit variant, Place place) {
        NewProduct product = Fields.checked(new NewProduct(
                required("sku", variant.sku()),
                name,
                description,
                required("priceMinor", variant.priceMinor()),
                currency,
                required("stock", variant.stock())));
        changes.create(product, place);
        return product.sku();
    }

    private String update(ProductRow present, VariantEdit variant, Place place, @Nullable Boolean archived) {
        boolean joins = present.place().articleId() != articleId;
        NewProduct wanted = Products.apply(
                sql,
                present,
                new ProductEdit(
                        variant.sku(),
                        joins ? name : edit.name(),
                        joins ? description : edit.description(),
                        variant.priceMinor(),
                        joins ? currency : edit.currency(),
                        variant.stock(),
                        archived));
        if (!present.is(wanted, place)) {
            changes.update(present, wanted, place);
        }
        return wanted.sku();
    }

    private static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw Refusal.badField(field, "is required for a new variant");
        }
        return value;
    }
}
