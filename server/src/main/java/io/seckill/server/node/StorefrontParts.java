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
        ShopPages pages = new ShopPages(s.database, s.inbox, s.clock, s.revisions);
        pages.addTo(s.routes);
        ShopInfo shop = new ShopInfo(s.database, s.clock, s.revisions, s.office, pages, notices.setup::tellsShoppers);
        shop.addTo(s.routes);
        notices.signAs(shop::shop);
        new PlaceRoutes(accounts.auth.shoppers().phones().stated(), publicUrl.stated(), s.zone.stated())
                .addTo(s.routes);
        new Pages(shop, stock.offers, publicUrl, s.clock).addTo(s.routes);
    }
}
