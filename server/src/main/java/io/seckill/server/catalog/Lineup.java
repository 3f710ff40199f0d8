package io.seckill.server.catalog;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.product.Article;
import io.seckill.server.spreadsheet.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The variants that an article will have, gathered one by one, with the rules that hold between them. */
final class Lineup {
    private final Map<String, String> skuOfOption = new HashMap<>();
    private int size;
    private int nextPosition;

    /** @param before the article's variants so far, none of which counts until it is added or kept */
    Lineup(List<ProductRow> before) {
        nextPosition = before.stream()
                .mapToInt(product -> product.place().position() + 1)
                .max()
                .orElse(0);
    }

    /** A product that is already in the article keeps its position, and any other goes to the end. */
    Place place(long articleId, @Nullable ProductRow product, Options options) {
        boolean stays = product != null && product.place().articleId() == articleId;
        return new Place(articleId, stays ? requireNonNull(product).place().position() : nextPosition++, options);
    }

    /** For a variant that does not change. */
    void keep(ProductRow product) {
        size++;
        if (!product.archived()) {
            skuOfOption.put(key(product.place().options()), product.fields().sku());
        }
    }

    /** Why the article cannot have this variant, if it cannot. */
    Optional<Problem> add(String sku, Options options, boolean archived) {
        if (++size > Article.MAX_VARIANTS) {
            return Optional.of(Problem.of(
                    ErrorCode.BAD_FIELD,
                    "an article may have at most " + Article.MAX_VARIANTS + " variants",
                    "variants"));
        }
        return Optional.ofNullable(archived ? null : skuOfOption.putIfAbsent(key(options), sku))
                .map(other -> Problem.of(
                        ErrorCode.BAD_FIELD,
                        "size and colour must tell an article's variants apart, but " + Texts.quote(sku)
                                + " has the same as " + Texts.quote(other),
                        "size"));
    }

    private static String key(Options options) {
        return options.label().toLowerCase(Locale.ROOT);
    }
}
