package io.seckill.model.product;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to change in an article. A null leaves its field as it is. */
public record ArticleEdit(
        @Limit(min = 1, max = NewProduct.MAX_NAME) @Nullable String name,
        @Limit(max = NewProduct.MAX_DESCRIPTION) @Nullable String description,

        @Doc("Changes only together with each variant's priceMinor") @Limit(min = 3, max = 3) @Nullable
        String currency,

        @Doc("Archives or restores every variant") @Nullable Boolean archived,

        @Doc("Variants left out stay as they are. A list that names them all also sets their order")
        @Limit(max = Article.MAX_VARIANTS)
        @Nullable
        List<VariantEdit> variants) {}
