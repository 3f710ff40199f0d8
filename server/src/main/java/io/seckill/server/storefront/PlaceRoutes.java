package io.seckill.server.storefront;

import io.seckill.model.shop.ShopPlace;
import io.seckill.server.platform.StatedSetting;
import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.Optional;

/** Staff state the shop's phone region, public URL and time zone. */
public record PlaceRoutes(StatedSetting phoneRegion, StatedSetting publicUrl, StatedSetting timeZone) {
    private static final String PATH = "/api/admin/shop/place";

    public void addTo(Routes routes) {
        routes.add(Route.get(PATH, "The shop's phone region, public URL and time zone")
                .answers(200, ShopPlace.class)
                .showing(_ -> show()));
        routes.add(Route.patch(PATH, "State the shop's phone region, public URL or time zone")
                .access(Access.OWNER)
                .body(ShopPlace.class)
                .answers(200, ShopPlace.class)
                .blocking(call -> edit(call.body(ShopPlace.class))));
    }

    private ShopPlace edit(ShopPlace edit) {
        Optional<String> region = Optional.ofNullable(edit.phoneRegion()).map(phoneRegion::checked);
        Optional<String> url = Optional.ofNullable(edit.publicUrl()).map(publicUrl::checked);
        Optional<String> zone = Optional.ofNullable(edit.timeZone()).map(timeZone::checked);
        zone.ifPresent(timeZone::set);
        region.ifPresent(phoneRegion::set);
        url.ifPresent(publicUrl::set);
        return show();
    }

    private ShopPlace show() {
        return new ShopPlace(phoneRegion.get(), publicUrl.get(), timeZone.get());
    }
}
