package io.seckill.server.zone;

import io.seckill.model.ErrorCode;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public record ZoneRoutes(Zones zones) {

    private static final String ADMIN = "/api/admin/delivery-zones";
    private static final int MAX_BODY_BYTES = 128 * 1024;
    private static final int MAX_TEXT_LENGTH = 100;
    private static final Pattern AMOUNT = Pattern.compile("[0-9]{1,15}");

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/delivery-zones", "Where the shop delivers, with fees and tax")
                .access(Access.PUBLIC)
                .answers(200, DeliveryZones.class)
                .answersEmpty(304)
                .direct(call ->
                        call.header(HttpHeaders.CACHE_CONTROL, "no-cache").json(zones.json())));
        routes.add(quoting(Route.get("/api/delivery-charges", "What goods would cost with delivery and tax")
                .access(Access.PUBLIC)));
        routes.add(quoting(Route.get("/api/admin/delivery-charges", "Try the zones on an address")));
        routes.add(Route.get(ADMIN, "The delivery zones")
                .answers(200, DeliveryZones.class)
                .showing(_ -> zones.get()));
        routes.add(Route.put(ADMIN, "Replace the delivery zones; payments that have begun keep their total")
                .body(DeliveryZones.class, MAX_BODY_BYTES)
                .answers(200, DeliveryZones.class)
                .blocking(call -> zones.replace(call.body(DeliveryZones.class))));
    }

    private Route quoting(Route route) {
        return route.query("goodsMinor", String.class, "Price times quantity, in minor units; required")
                .query("currency", String.class, "ISO 4217; required")
                .query("country", String.class, "ISO 3166; required")
                .query("region", String.class, "Required where a zone depends on it")
                .query("postalCode", String.class, "Required where a zone depends on it")
                .answers(200, Charges.class)
                .refuses(ErrorCode.NO_DELIVERY)
                .direct(call -> call.json(200, quote(call)));
    }

    private Charges quote(Call call) {
        String goods = required(call, "goodsMinor");
        if (!AMOUNT.matcher(goods).matches()) {
            throw Refusal.badField("goodsMinor", "must be a whole number of up to 15 digits");
        }
        return zones.tariff()
                .price(
                        Long.parseLong(goods),
                        Zones.currency("currency", required(call, "currency")),
                        Countries.require("country", required(call, "country")),
                        optional(call, "region"),
                        optional(call, "postalCode"));
    }

    private static String required(Call call, String name) {
        String text = optional(call, name);
        if (text == null) {
            throw Refusal.badField(name, "is required");
        }
        return text;
    }

    private static @Nullable String optional(Call call, String name) {
        String text = call.query(name);
        if (text != null && text.length() > MAX_TEXT_LENGTH) {
            throw Refusal.badField(name, "may have at most " + MAX_TEXT_LENGTH + " characters");
        }
        return text;
    }
}
