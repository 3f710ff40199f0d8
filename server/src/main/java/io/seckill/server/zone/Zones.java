package io.seckill.server.zone;

import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Rendered;
import java.util.Currency;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The shop's delivery zones. They are in memory, so only {@link #replace} awaits. */
public final class Zones {

    private record Prepared(DeliveryZones zones, Tariff tariff, Rendered json) {
        Prepared(DeliveryZones zones) {
            this(zones, new Tariff(zones), Rendered.of(zones));
        }
    }

    private final StoredSetting<DeliveryZones> stored;
    private volatile Prepared prepared = new Prepared(DeliveryZones.NONE);

    public Zones(Revisions revisions) {
        stored = new StoredSetting<>(revisions, "deliveryZones", DeliveryZones.class, DeliveryZones.NONE);
    }

    /**
     * Adds delivery and tax. Nothing is added with no zone set, or with no address, for goods that are not sent.
     *
     * @throws Refusal {@code no_delivery}, or {@code bad_field} if the zone depends on a part that the address lacks
     */
    public Charges price(long goodsMinor, String currency, @Nullable PostalAddress address) {
        return address == null
                ? Charges.goodsOnly(goodsMinor, currency)
                : tariff().price(goodsMinor, currency, address.country(), address.region(), address.postalCode());
    }

    public DeliveryZones get() {
        return stored.get();
    }

    Tariff tariff() {
        return current().tariff();
    }

    Rendered json() {
        return current().json();
    }

    DeliveryZones replace(DeliveryZones typed) {
        DeliveryZones zones =
                new DeliveryZones(typed.items().stream().map(Zones::tidy).toList());
        Prepared checked = new Prepared(zones);
        return stored.change(_ -> checked.zones());
    }

    /** The code in capitals, or a refusal that names the field. */
    static String currency(String field, String typed) {
        try {
            return Currency.getInstance(typed.toUpperCase(Locale.ROOT)).getCurrencyCode();
        } catch (IllegalArgumentException _) {
            throw Refusal.badField(field, "must be an ISO 4217 code, such as CNY, EUR or USD");
        }
    }

    @SuppressWarnings("ReferenceEquality") // Each reload makes a new one, and comparing contents would cost every call.
    private Prepared current() {
        DeliveryZones zones = stored.get();
        Prepared known = prepared;
        if (known.zones() != zones) {
            known = new Prepared(zones);
            prepared = known;
        }
        return known;
    }

    private static DeliveryZone tidy(DeliveryZone zone) {
        return new DeliveryZone(
                zone.name().strip(),
                zone.areas().stream()
                        .map(area ->
                                new Area(area.country().toUpperCase(Locale.ROOT), area.regions(), area.postalCodes()))
                        .toList(),
                zone.delivers(),
                zone.fees().stream()
                        .map(fee ->
                                new Fee(fee.currency().toUpperCase(Locale.ROOT), fee.feeMinor(), fee.freeAboveMinor()))
                        .toList(),
                zone.taxPercent(),
                zone.taxIncluded(),
                zone.taxOnDelivery());
    }
}
