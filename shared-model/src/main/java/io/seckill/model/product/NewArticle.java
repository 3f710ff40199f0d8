package io.seckill.model.product;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.util.List;

public record NewArticle(
        @Limit(min = 1, max = NewProduct.MAX_NAME) String name,

        @Limit(max = NewProduct.MAX_DESCRIPTION) @WhenAbsent("\"\"")
        String description,

        @Doc("An ISO 4217 code") @Limit(min = 3, max = 3) String currency,
        @Limit(min = 1, max = Article.MAX_VARIANTS) List<VariantEdit> variants) {}
