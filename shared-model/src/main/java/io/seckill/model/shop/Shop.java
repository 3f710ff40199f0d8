package io.seckill.model.shop;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record Shop(
        String name,
        @Doc("Changes whenever the logo does") @Nullable String logoUrl,

        @Doc("Such as #1a5fb4; null for the storefront's own red") @Nullable
        String colour,

        @Doc("Null without a colour") @Nullable Palette palette,
        @Doc("The merchant's own pages that have a text") List<ShopPageName> pages,

        @Doc("Whether the shop can send reminders of a sale")
        boolean reminders) {
    /** One that sends no reminders. */
    public Shop(
            String name,
            @Nullable String logoUrl,
            @Nullable String colour,
            @Nullable Palette palette,
            List<ShopPageName> pages) {
        this(name, logoUrl, colour, palette, pages, false);
    }
}
