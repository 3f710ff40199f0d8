package io.seckill.model.shop;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** Plain text, in which a line that begins with "# " is a heading and one that begins with "- " an item of a list. */
public record ShopPageEdit(
        @Doc("Shown to everyone, unless there is a Chinese text too")
        @Limit(min = 1, max = ShopPageEdit.MAX_LENGTH)
        @Nullable
        String english,

        @Doc("Shown to everyone, unless there is an English text too")
        @Limit(min = 1, max = ShopPageEdit.MAX_LENGTH)
        @Nullable
        String chinese) {
    public static final int MAX_LENGTH = 50_000;
}
