package io.seckill.server.storefront;

import io.seckill.model.ErrorCode;
import io.seckill.model.shop.ServerTime;
import io.seckill.model.shop.Shop;
import io.seckill.model.shop.ShopEdit;
import io.seckill.server.catalog.Picture;
import io.seckill.server.catalog.Pictures;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Access;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Rendered;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** The shop's name, logo and clock. */
public final class ShopInfo {
    private final Clock clock;
    private final Inbox logoChanges;
    private final Database database;
    private final StoredSetting<Shop> shop;

    public ShopInfo(Database database, Clock clock, Revisions revisions, Desk desk) {
        this.clock = clock;
        this.database = database;
        logoChanges = desk.inbox(1, 16);
        shop = new StoredSetting<>(revisions, "shop", Shop.class, new Shop("Seckill", null));
    }

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/time", "The server's clock, for a countdown")
                .access(Access.PUBLIC)
                .priority(Priority.ENTER)
                .answers(200, ServerTime.class)
                .direct(call ->
                        call.header(HttpHeaders.CACHE_CONTROL, "no-store").json(200, new ServerTime(clock.instant()))));
        routes.add(Route.get("/api/shop", "The shop's name and logo")
                .access(Access.PUBLIC)
                .answers(200, Shop.class)
                .answersEmpty(304)
                .direct(call ->
                        call.header(HttpHeaders.CACHE_CONTROL, "no-cache").json(Rendered.of(shop.get()))));
        routes.add(Route.get("/api/admin/shop", "The shop's name and logo")
                .answers(200, Shop.class)
                .direct(call -> call.json(200, shop.get())));
        routes.add(Route.patch("/api/admin/shop", "Rename the shop")
                .body(ShopEdit.class)
                .answers(200, Shop.class)
                .blocking(call -> shop.change(now -> new Shop(
                        call.bodyOver(new ShopEdit(now.name()), ShopEdit.class).name(), now.logoUrl()))));
        routes.add(Route.put("/api/admin/shop/logo", "Set the logo: what a product's picture may be")
                .rawBody("application/octet-stream", Picture.MAX_BYTES)
                .answers(200, Shop.class)
                .refuses(ErrorCode.UNSUPPORTED_MEDIA_TYPE)
                .async(call -> logoChanges.submit(() -> replaceLogo(Picture.checked(call.rawBody())))));
        routes.add(Route.delete("/api/admin/shop/logo", "Remove the logo")
                .answers(200, Shop.class)
                .async(_ -> logoChanges.submit(() -> replaceLogo(null))));
    }

    private Shop replaceLogo(@Nullable Picture logo) {
        String oldUrl = shop.get().logoUrl();
        if (logo != null) {
            database.write(logo::store);
        }
        Shop next = shop.change(now -> new Shop(now.name(), logo == null ? null : logo.url()));
        if (oldUrl != null) {
            database.write(sql -> Picture.release(sql, oldUrl.substring(Pictures.PATH.length())));
        }
        return next;
    }
}
