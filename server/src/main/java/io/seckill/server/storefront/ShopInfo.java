package io.seckill.server.storefront;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.shop.Palette;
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
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Rendered;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The shop's name, logo, colour and clock. */
public final class ShopInfo {
    record Branding(
            String name, @Nullable String logoUrl, @Nullable String colour) {}

    private record Shown(Branding branding, Shop shop, Rendered json) {}

    private static final String SETTING = "shop";
    private static final Branding UNSET = new Branding("Seckill", null, null);

    private final Clock clock;
    private final Inbox logoChanges;
    private final Database database;
    private final StoredSetting<Branding> branding;
    private final ShopPages pages;
    private final BooleanSupplier reminders;
    private volatile @Nullable Shown shown;

    public ShopInfo(
            Database database,
            Clock clock,
            Revisions revisions,
            Desk desk,
            ShopPages pages,
            BooleanSupplier reminders) {
        this.reminders = reminders;
        this.pages = pages;
        this.clock = clock;
        this.database = database;
        logoChanges = desk.inbox(1, 16);
        branding = new StoredSetting<>(revisions, SETTING, Branding.class, UNSET);
    }

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/time", "The server's clock, for a countdown")
                .access(Access.PUBLIC)
                .priority(Priority.ENTER)
                .answers(200, ServerTime.class)
                .direct(call ->
                        call.header(HttpHeaders.CACHE_CONTROL, "no-store").json(200, new ServerTime(clock.instant()))));
        routes.add(Route.get("/api/shop", "The shop's name, logo, colour and pages")
                .access(Access.PUBLIC)
                .answers(200, Shop.class)
                .answersEmpty(304)
                .direct(call ->
                        call.header(HttpHeaders.CACHE_CONTROL, "no-cache").json(shown().json)));
        routes.add(Route.get("/api/admin/shop", "The shop's name, logo, colour and pages")
                .answers(200, Shop.class)
                .showing(_ -> shop()));
        routes.add(Route.patch("/api/admin/shop", "Change the shop's name or colour")
                .body(ShopEdit.class)
                .answers(200, Shop.class)
                .blocking(this::edit));
        routes.add(Route.put("/api/admin/shop/logo", "Set the logo: what a product's picture may be")
                .rawBody("application/octet-stream", Picture.MAX_BYTES)
                .answers(200, Shop.class)
                .refuses(ErrorCode.UNSUPPORTED_MEDIA_TYPE)
                .async(call -> logoChanges.submit(() -> replaceLogo(Picture.checked(call.rawBody())))));
        routes.add(Route.delete("/api/admin/shop/logo", "Remove the logo")
                .answers(200, Shop.class)
                .async(_ -> logoChanges.submit(() -> replaceLogo(null))));
    }

    public static String name(Sql sql) {
        return sql.first(
                        "SELECT content FROM settings WHERE name = ?",
                        row -> Json.read(row.getString(1), Branding.class),
                        SETTING)
                .orElse(UNSET)
                .name();
    }

    Branding branding() {
        return branding.get();
    }

    public Shop shop() {
        return shown().shop;
    }

    /** Every visitor reads it, so it is rendered again only after a change. */
    private Shown shown() {
        Branding now = branding.get();
        Shown last = shown;
        if (last == null
                || !last.branding.equals(now)
                || !last.shop.pages().equals(pages.names())
                || last.shop.reminders() != reminders.getAsBoolean()) {
            Shop shop = show(now);
            last = new Shown(now, shop, Rendered.of(shop));
            shown = last;
        }
        return last;
    }

    private Shop show(Branding look) {
        Palette palette = look.colour == null ? null : Colours.paletteOf(look.colour);
        return new Shop(look.name, look.logoUrl, look.colour, palette, pages.names(), reminders.getAsBoolean());
    }

    private Shop edit(Call call) {
        return show(branding.change(now -> {
            ShopEdit edit = call.bodyOver(new ShopEdit(now.name, now.colour), ShopEdit.class);
            return new Branding(
                    edit.name(), now.logoUrl, edit.colour() == null ? null : Colours.checked(edit.colour()));
        }));
    }

    private Shop replaceLogo(@Nullable Picture logo) {
        String oldUrl = branding.get().logoUrl();
        if (logo != null) {
            database.write(logo::store);
        }
        Branding next =
                branding.change(now -> new Branding(now.name(), logo == null ? null : logo.url(), now.colour()));
        if (oldUrl != null) {
            database.write(sql -> Picture.release(sql, oldUrl.substring(Pictures.PATH.length())));
        }
        return show(next);
    }
}
