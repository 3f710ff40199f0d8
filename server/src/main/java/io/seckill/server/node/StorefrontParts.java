package io.seckill.server.node;

import io.seckill.server.partner.PublicUrl;
import io.seckill.server.storefront.Pages;
import io.seckill.server.storefront.PlaceRoutes;
import io.seckill.server.storefront.ShopInfo;
import io.seckill.server.storefront.ShopPages;

/** The shoppers' pages, and what they show of the shop. */
final class StorefrontParts {
    private StorefrontParts() {}

    static void add(Services s, PublicUrl publicUrl, StockParts stock, AccountParts accounts, NoticeParts notices) {
        ShopInfo shop = add(s, publicUrl, stock, accounts, notices.setup::tellsShoppers);
        notices.signAs(shop::shop);
    }

    static void add(Services s, PublicUrl publicUrl, StockParts stock, AccountParts accounts) {
        add(s, publicUrl, stock, accounts, () -> false);
    }

    private static ShopInfo add(
            Services s,
            PublicUrl publicUrl,
            StockParts stock,
            AccountParts accounts,
            java.util.function.BooleanSupplier reminders) {
        ShopPages pages = new ShopPages(s.database, s.inbox, s.clock, s.revisions);
        pages.addTo(s.routes);
        ShopInfo shop = new ShopInfo(s.database, s.clock, s.revisions, s.office, pages, reminders);
        shop.addTo(s.routes);
        new PlaceRoutes(accounts.auth.shoppers().phones().stated(), publicUrl.stated(), s.zone.stated())
                .addTo(s.routes);
        Pages.addTo(s.routes);
        return shop;
    }
}
