package io.seckill.server.zone;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import io.seckill.server.platform.Refusal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TariffTest {
    private static final List<Fee> FIVE = List.of(new Fee("EUR", 490, 5000L));
    private static final Tariff TARIFF = tariff(
            zone("Home", true, FIVE, 19, true, Area.of("DE")),
            zone(
                    "Heligoland",
                    true,
                    List.of(new Fee("EUR", 1500, null)),
                    0,
                    true,
                    new Area("DE", List.of(), List.of("27498"))),
            zone("States", true, FIVE, 8.875, false, Area.of("US")),
            zone(
                    "Far",
                    false,
                    List.of(),
                    0,
                    true,
                    new Area("US", List.of("Hawaii", "HI"), List.of()),
                    new Area("CN", List.of("新疆"), List.of()),
                    new Area("CA", List.of("Québec"), List.of())),
            zone("Near", true, List.of(), 0, true, Area.of("CN"), Area.of("CA"), Area.of("XK")));

    private static DeliveryZone zone(
            String name, boolean delivers, List<Fee> fees, double tax, boolean included, Area... areas) {
        return new DeliveryZone(name, List.of(areas), delivers, fees, tax, included, true);
    }

    private static Tariff tariff(DeliveryZone... zones) {
        return new Tariff(new DeliveryZones(List.of(zones)));
    }

    private static String outcome(Tariff tariff, String currency, String country, String region, String postalCode) {
        try {
            return tariff.price(1000, currency, country, region, postalCode).zone();
        } catch (Refusal refusal) {
            return requireNonNullElse(
                    refusal.problem().field(), Json.name(refusal.problem().code()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1999, DE, , 10115, 490, 0, 397, 2489",
        "4999, DE, , 10115, 490, 0, 876, 5489",
        "5000, DE, , 10115, 0, 0, 798, 5000",
        "5000, DE, , 27498, 1500, 0, 0, 6500",
        "1999, US, NY, , 490, 221, 0, 2710",
        // 8.875% of 5,200 is 461.5.
        "5200, US, NY, , 0, 462, 0, 5662",
        "1999, XK, , , 0, 0, 0, 1999"
    })
    void anOrderIsPricedByItsZone(
            long goods,
            String country,
            String region,
            String code,
            long shipping,
            long added,
            long included,
            long total) {
        assertThat(TARIFF.price(goods, "EUR", country, region, code))
                .extracting(Charges::shippingMinor, Charges::taxMinor, Charges::includedTaxMinor, Charges::totalMinor)
                .containsExactly(shipping, added, included, total);
    }

    @ParameterizedTest
    @CsvSource({
        "EUR, US, h.i., , no_delivery",
        "EUR, US, ＨＡＷＡＩＩ, , no_delivery",
        "EUR, CN, 新疆维吾尔自治区, , no_delivery",
        "EUR, CA, QUEBEC, , no_delivery",
        "EUR, CN, 浙江省, , Near",
        "EUR, DE, , 27 498, Heligoland",
        "EUR, FR, , , no_delivery",
        "USD, US, NY, , no_delivery",
        "USD, XK, , , Near",
        "EUR, US, -, , address.region",
        "EUR, DE, Berlin, , address.postalCode"
    })
    void theNarrowestPlaceDecidesHoweverItIsSpelled(
            String currency, String country, String region, String code, String expected) {
        assertThat(outcome(TARIFF, currency, country, region, code)).isEqualTo(expected);
    }

    @Test
    void aPlaceThatNoZoneNamesFallsToTheRestOrIsFreeIfZonesOnlyExclude() {
        DeliveryZone never = zone("Never", false, List.of(), 0, true, Area.of("AQ"));

        assertThat(tariff().price(1000, "EUR", "FR", null, null)).isEqualTo(Charges.goodsOnly(1000, "EUR"));
        assertThat(tariff(never).price(1000, "EUR", "FR", null, null)).isEqualTo(Charges.goodsOnly(1000, "EUR"));
        assertThat(outcome(tariff(never, zone("Rest", true, FIVE, 0, true)), "EUR", "FR", null, null))
                .isEqualTo("Rest");
        assertThat(outcome(tariff(never, zone("Rest", true, FIVE, 0, true)), "EUR", "AQ", null, null))
                .isEqualTo("no_delivery");
    }

    @Test
    void thePartsAddUpAndTheTaxIsWithinHalfAUnitOfExact() {
        Random random = new Random(16);
        for (int i = 0; i < 2000; i++) {
            long goods = random.nextLong(1L << random.nextInt(1, 45));
            long fee = random.nextInt(3000);
            int millionths = random.nextInt(1_000_001);
            boolean included = random.nextBoolean();
            boolean onDelivery = random.nextBoolean();
            Charges charges = tariff(new DeliveryZone(
                            "All",
                            List.of(),
                            true,
                            List.of(new Fee("JPY", fee, null)),
                            millionths / 10_000.0,
                            included,
                            onDelivery))
                    .price(goods, "JPY", "JP", null, null);

            BigInteger whole = BigInteger.valueOf(1_000_000 + (included ? millionths : 0));
            BigInteger error = BigInteger.valueOf(included ? charges.includedTaxMinor() : charges.taxMinor())
                    .multiply(whole)
                    .subtract(BigInteger.valueOf(goods + (onDelivery ? fee : 0))
                            .multiply(BigInteger.valueOf(millionths)));
            assertThat(error.abs().shiftLeft(1)).as("%s", charges).isLessThanOrEqualTo(whole);
            assertThat(charges.totalMinor()).isEqualTo(goods + fee + (included ? 0 : charges.taxMinor()));
        }
    }
}
