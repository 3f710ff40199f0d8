package io.seckill.model.client;

import io.seckill.model.Json;
import io.seckill.model.shop.Shop;
import io.seckill.model.shop.ShopEdit;
import io.seckill.model.shop.ShopPage;
import io.seckill.model.shop.ShopPageEdit;
import io.seckill.model.shop.ShopPageName;
import io.seckill.model.shop.ShopPlace;
import java.util.List;

/** What the storefront shows of the shop, and where the shop is. */
public final class ShopApi {
    private final Transport transport;

    ShopApi(Transport transport) {
        this.transport = transport;
    }

    public Shop get() {
        return transport.get("/shop", Shop.class);
    }

    public Shop edit(ShopEdit edit) {
        return transport.send("PATCH", "/shop", edit, Shop.class);
    }

    /** Those that have a text. */
    public List<ShopPage> pages() {
        return transport.page("/shop/pages", ShopPage.class).items();
    }

    public ShopPage publish(ShopPageName name, ShopPageEdit edit) {
        return transport.send("PUT", "/shop/pages/" + Json.name(name), edit, ShopPage.class);
    }

    public ShopPlace place() {
        return transport.get("/shop/place", ShopPlace.class);
    }

    public ShopPlace editPlace(ShopPlace edit) {
        return transport.send("PATCH", "/shop/place", edit, ShopPlace.class);
    }

    /** Takes what a product's picture may be. */
    public Shop setLogo(byte[] picture) {
        return transport.upload("PUT", "/shop/logo", "application/octet-stream", picture, Shop.class);
    }

    public Shop removeLogo() {
        return transport.send("DELETE", "/shop/logo", null, Shop.class);
    }
}
