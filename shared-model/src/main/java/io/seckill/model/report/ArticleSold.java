package io.seckill.model.report;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was sold of an article in one currency, over all its sizes and sales. */
public record ArticleSold(
        @Doc("Null in a rehearsal") @Nullable String articleId,
        String name,
        String currency,
        long paidUnits,
        long shippedUnits,
        long goodsMinor,
        @Doc("In the catalogue's order") List<VariantSold> variants) {}
