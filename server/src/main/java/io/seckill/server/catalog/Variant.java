package io.seckill.server.catalog;

import io.seckill.model.product.Product;
import io.seckill.server.platform.Row;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A product's place in its article, for a query that joins {@code products p}. */
public record Variant(long articleId, String size, String colour, List<String> pictureUrls) {
    /** What {@link #read} needs in the select list. */
    public static final String COLUMNS = "p.article_id, p.size, p.colour,"
            + " (SELECT GROUP_CONCAT(ap.picture ORDER BY ap.position) FROM article_pictures ap"
            + " WHERE ap.article_id = p.article_id) AS pictures";

    public static Variant read(Row row) {
        String pictures = row.stringOrNull("pictures");
        return new Variant(
                row.getLong("article_id"),
                row.getString("size"),
                row.getString("colour"),
                pictures == null
                        ? List.of()
                        : Stream.of(pictures.split(",", -1))
                                .map(name -> Pictures.PATH + name)
                                .toList());
    }

    public @Nullable String pictureUrl() {
        return pictureUrls.isEmpty() ? null : pictureUrls.getFirst();
    }

    /** Such as {@code M / Sand}; empty for a plain product. */
    public String option() {
        return Product.option(size, colour);
    }
}
