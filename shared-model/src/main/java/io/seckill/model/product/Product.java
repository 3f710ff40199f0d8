package io.seckill.model.product;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What has a SKU and a stock: one variant of an article. */
public record Product(
        String id,
        String sku,

        @Doc("Its article's, without the size and the colour")
        String name,

        String description,
        long priceMinor,
        String currency,

        @Doc("All unsold units, those frozen in sales included")
        int stock,

        @Doc("Units not frozen in a sale") int available,
        @Doc("Its article's first picture") @Nullable String pictureUrl,
        boolean archived,
        String articleId,
        @Doc("Empty if it has none") String size,
        @Doc("Empty if it has none") String colour) {

    /** What tells it from its article's other variants, such as {@code M / Sand}; empty for a plain product. */
    public String option() {
        return option(size, colour);
    }

    public static String option(String size, String colour) {
        return size.isEmpty() || colour.isEmpty() ? size + colour : size + " / " + colour;
    }
}
