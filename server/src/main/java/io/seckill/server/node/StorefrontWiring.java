package io.seckill.server.node;

import io.seckill.server.storefront.Pages;
import io.seckill.server.storefront.ShopInfo;

/** The shoppers' static pages. */
final class StorefrontWiring {
    private StorefrontWiring() {}

    static void install(Core core) {
        new ShopInfo(core.platform()).addTo(core.routes());
        Pages.addTo(core.routes());
    }
}
