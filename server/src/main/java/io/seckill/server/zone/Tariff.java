package io.seckill.server.zone;

import io.seckill.model.ErrorCode;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import io.seckill.server.platform.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The shop's zones, checked and arranged so that pricing an address takes a few look-ups. */
final class Tariff {

    private static final Pattern NOT_SPELLING = Pattern.compile("[^\\p{L}\\p{N}]");

    /** 新疆 and 新疆维吾尔自治区 are one region, as are 沖縄 and 沖縄県. */
    private static final Pattern KIND_OF_REGION = Pattern.compile("(?<=..)((维吾尔|壮族|回族)?自治区|特别行政区|[省市県府都])$");

    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
    private static final int TAX_DECIMALS = 4;

    private enum Reach {
        POSTAL_CODES,
        REGION,
        COUNTRY,
        ELSEWHERE
    }

    private record Place(Reach reach, String country, String part) {
        static final Place ELSEWHERE = new Place(Reach.ELSEWHERE, "", "");
    }

    private final Map<Place, DeliveryZone> zones = new HashMap<>();
    private final Set<String> splitByRegion = new HashSet<>();
    private final Set<String> splitByPostalCode = new HashSet<>();

    /** A shop that only lists where it does not deliver delivers everywhere else. */
    private final boolean onlyExclusions;

    /** Refuses zones that are faulty or that name one place twice. */
    Tariff(DeliveryZones all) {
        for (int i = 0; i < all.items().size(); i++) {
            add("items[" + i + "]", all.items().get(i));
        }
        onlyExclusions = all.items().stream().noneMatch(DeliveryZone::delivers);
    }

    Charges price(
            long goodsMinor, String currency, String country, @Nullable String region, @Nullable String postalCode) {
        Optional<DeliveryZone> found = find(country, region, postalCode);
        if (found.isEmpty() && onlyExclusions) {
            return Charges.goodsOnly(goodsMinor, currency);
        }
        DeliveryZone zone = found.filter(DeliveryZone::delivers).orElseThrow(() -> new Refusal(ErrorCode.NO_DELIVERY));
        long shipping = shipping(zone, goodsMinor, currency);
        long tax = tax(zone, goodsMinor + (zone.taxOnDelivery() ? shipping : 0));
        long added = zone.taxIncluded() ? 0 : tax;
        return new Charges(
                currency, goodsMinor, shipping, added, goodsMinor + shipping + added, tax - added, zone.name());
    }

    /** The narrowest place wins. What could tell two zones apart must be given, or leaving it out would dodge a fee. */
    private Optional<DeliveryZone> find(String country, @Nullable String region, @Nullable String postalCode) {
        String code = postalCode == null ? "" : spelling(postalCode);
        if (code.isEmpty() && splitByPostalCode.contains(country)) {
            throw Refusal.badField(
                    "address.postalCode", "is required, since delivery in " + country + " depends on it");
        }
        for (int length = code.length(); length > 0; length--) {
            DeliveryZone zone = zones.get(new Place(Reach.POSTAL_CODES, country, code.substring(0, length)));
            if (zone != null) {
                return Optional.of(zone);
            }
        }
        String name = region == null ? "" : regionName(region);
        if (name.isEmpty() && splitByRegion.contains(country)) {
            throw Refusal.badField("address.region", "is required, since delivery in " + country + " depends on it");
        }
        return at(new Place(Reach.REGION, country, name))
                .or(() -> at(new Place(Reach.COUNTRY, country, "")))
                .or(() -> at(Place.ELSEWHERE));
    }

    private Optional<DeliveryZone> at(Place place) {
        return Optional.ofNullable(zones.get(place));
    }

    private static long shipping(DeliveryZone zone, long goodsMinor, String currency) {
        if (zone.fees().isEmpty()) {
            return 0;
        }
        Fee fee = zone.fees().stream()
                .filter(each -> each.currency().equals(currency))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        ErrorCode.NO_DELIVERY, "The zone " + zone.name() + " has no delivery fee in " + currency));
        Long freeAbove = fee.freeAboveMinor();
        return freeAbove != null && goodsMinor >= freeAbove ? 0 : fee.feeMinor();
    }

    /** The one place where money is rounded: once for an order, to the minor unit, with halves going up. */
    private static long tax(DeliveryZone zone, long taxedMinor) {
        BigDecimal percent = BigDecimal.valueOf(zone.taxPercent());
        return BigDecimal.valueOf(taxedMinor)
                .multiply(percent)
                .divide(zone.taxIncluded() ? HUNDRED.add(percent) : HUNDRED, 0, RoundingMode.HALF_UP)
                .longValueExact();
    }

    private void add(String field, DeliveryZone zone) {
        if (BigDecimal.valueOf(zone.taxPercent()).stripTrailingZeros().scale() > TAX_DECIMALS) {
            throw Refusal.badField(field + ".taxPercent", "may have at most " + TAX_DECIMALS + " decimals");
        }
        Set<String> currencies = new HashSet<>();
        for (int i = 0; i < zone.fees().size(); i++) {
            String name = field + ".fees[" + i + "].currency";
            if (!currencies.add(Zones.currency(name, zone.fees().get(i).currency()))) {
                throw Refusal.badField(name, "has a fee in this zone already");
            }
        }
        if (zone.areas().isEmpty()) {
            claim(field + ".areas", "all other places", Place.ELSEWHERE, zone);
        }
        for (int i = 0; i < zone.areas().size(); i++) {
            add(field + ".areas[" + i + "]", zone.areas().get(i), zone);
        }
    }

    private void add(String field, Area area, DeliveryZone zone) {
        String country = Countries.require(field + ".country", area.country());
        if (area.regions().isEmpty() && area.postalCodes().isEmpty()) {
            claim(field, country, new Place(Reach.COUNTRY, country, ""), zone);
        }
        for (String region : area.regions()) {
            splitByRegion.add(country);
            claimPart(field + ".regions", region, new Place(Reach.REGION, country, regionName(region)), zone);
        }
        for (String code : area.postalCodes()) {
            splitByPostalCode.add(country);
            claimPart(field + ".postalCodes", code, new Place(Reach.POSTAL_CODES, country, spelling(code)), zone);
        }
    }

    private void claimPart(String field, String typed, Place place, DeliveryZone zone) {
        if (place.part().isEmpty()) {
            throw Refusal.badField(field, "has \"" + typed + "\", which holds no letter or digit");
        }
        claim(field, typed, place, zone);
    }

    private void claim(String field, String typed, Place place, DeliveryZone zone) {
        DeliveryZone other = zones.putIfAbsent(place, zone);
        if (other != null && !other.equals(zone)) {
            throw Refusal.badField(field, "names " + typed + ", which the zone " + other.name() + " has already");
        }
    }

    private static String regionName(String typed) {
        return KIND_OF_REGION.matcher(spelling(typed)).replaceFirst("");
    }

    /** Without case, accents, spaces or punctuation. */
    private static String spelling(String typed) {
        return NOT_SPELLING
                .matcher(Normalizer.normalize(typed, Normalizer.Form.NFKD).toUpperCase(Locale.ROOT))
                .replaceAll("");
    }
}
