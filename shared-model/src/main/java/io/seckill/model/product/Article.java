package io.seckill.model.product;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing to a shopper, in all its sizes and colours. A plain product is an article with one variant. */
public record Article(
        String id,
        String name,
        String description,
        @Doc("The first is the one that lists show") List<String> pictureUrls,

        @Doc("In the merchant's order, archived ones included")
        List<Product> variants) {

    public static final int MAX_VARIANTS = 200;
    public static final int MAX_PICTURES = 12;

    /** Of a size and a colour together, as a sale's {@code option} shows them. */
    public static final int MAX_OPTION = 60;

    public @Nullable String pictureUrl() {
        return pictureUrls.isEmpty() ? null : pictureUrls.getFirst();
    }

    public boolean archived() {
        return variants.stream().allMatch(Product::archived);
    }

    /** The variants that a new sale can have; of an archived article, all. */
    public List<Product> current() {
        return archived()
                ? variants
                : variants.stream().filter(variant -> !variant.archived()).toList();
    }

    public long stock() {
        return current().stream().mapToLong(Product::stock).sum();
    }

    public long available() {
        return current().stream().mapToLong(Product::available).sum();
    }
}
