package io.seckill.console.zones;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.model.client.DeliveryApi;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ZonesViewModelTest {
    private final Desk desk = new Desk();
    private final DeliveryApi api = desk.workspace().client().delivery();
    private final ZonesViewModel model = new ZonesViewModel(desk.workspace());

    @AfterEach
    void leave() {
        api.setZones(DeliveryZones.NONE);
        desk.close();
    }

    private Form filled(Map<String, String> typed) {
        typed.forEach((field, text) -> Desk.type(desk.form(), field, text));
        return desk.form();
    }

    @Test
    void aZoneIsTypedAsAMerchantWouldAndEditedBesideAColleaguesWork() {
        model.create();
        desk.send(filled(Map.of(
                "name",
                "Europe",
                "countries",
                "eu, Norway； uk, Kosovo",
                "currency0",
                "eur",
                "fee0",
                "4.90",
                "freeAbove0",
                "50",
                "taxPercent",
                "19")));
        DeliveryZone europe = api.zones().items().getFirst();
        assertThat(europe.areas()).hasSize(30).contains(Area.of("DE"), Area.of("NO"), Area.of("GB"), Area.of("XK"));
        assertThat(europe.fees()).containsExactly(new Fee("EUR", 490, 5000L));

        model.create();
        desk.attempt(filled(Map.of("name", "Twice", "countries", "Norway")));
        assertThat(desk.form().error().get()).isEqualTo("The zone Europe has this already: Norway");
        desk.attempt(filled(Map.of("countries", "Norwya")));
        assertThat(Desk.field(desk.form(), "countries").error().get()).startsWith("Norwya is not a country");

        DeliveryZone islands = new DeliveryZone(
                "Islands",
                List.of(new Area("US", List.of("HI"), List.of()), new Area("ES", List.of(), List.of("35"))),
                false,
                List.of(),
                0,
                true,
                true);
        api.setZones(new DeliveryZones(List.of(europe, islands)));
        model.edit(europe);
        desk.send(filled(Map.of("currency1", "GBP", "fee1", "4")));
        model.edit(islands);
        desk.send(desk.form());

        assertThat(api.zones().items().getFirst().fees())
                .containsExactly(new Fee("EUR", 490, 5000L), new Fee("GBP", 400, null));
        assertThat(api.zones().items().getLast()).isEqualTo(islands);
    }
}
