package io.seckill.model.account;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The languages in which the shop writes to a shopper. */
public enum Language {
    EN,
    ZH;

    /** The language for a tag such as {@code zh-CN}, or for an {@code Accept-Language} header by its first choice. */
    public static Language of(@Nullable String tag) {
        return tag != null && tag.strip().toLowerCase(Locale.ROOT).startsWith("zh") ? ZH : EN;
    }
}
