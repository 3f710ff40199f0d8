package io.seckill.model.client;

import io.seckill.model.shop.Shop;
import io.seckill.model.shop.ShopEdit;
import io.seckill.model.shop.ShopPlace;

/** The name and logo that the storefront shows, and where the shop is. */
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
