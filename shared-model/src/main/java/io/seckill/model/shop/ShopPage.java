package io.seckill.model.shop;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One version of one of the merchant's own pages. A version with no text took the page away. */
public record ShopPage(
        ShopPageName name,
        @Doc("From 1") int version,
        Instant publishedAt,
        @Nullable String english,
        @Nullable String chinese) {
    public boolean hasText() {
        return english != null || chinese != null;
    }
}
