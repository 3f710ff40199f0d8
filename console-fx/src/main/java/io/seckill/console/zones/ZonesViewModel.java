package io.seckill.console.zones;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Loadable;
import io.seckill.model.client.DeliveryApi;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

public final class ZonesViewModel {

    private static final DeliveryZone BLANK = new DeliveryZone("", List.of(), true, List.of(), 0, true, true);

    private final Workspace workspace;
    private final Loadable<DeliveryZones> zones;

    public ZonesViewModel(Workspace workspace) {
        this.workspace = workspace;
        zones = new Loadable<>(workspace.connection());
    }

    void load() {
        zones.load(() -> api().zones());
    }

    void create() {
        edit(tr("New zone"), BLANK);
    }

    void edit(DeliveryZone zone) {
        edit(tr("Edit the zone"), zone);
    }

    private void edit(String title, DeliveryZone old) {
        Form form = workspace.form(title);
        ZoneEditor editor = new ZoneEditor(form, old);
        form.require(() -> {
            if (form.check()) {
                items().stream()
                        .filter(other -> !other.equals(old))
                        .forEach(other -> requireApart(editor.areas(), other));
            }
        });
        workspace.show(form.action(tr("Save"), () -> replace(old, List.of(editor.zone())), zones::set));
    }

    private static void requireApart(List<Area> areas, DeliveryZone other) {
        List<Area> shared = areas.stream().filter(other.areas()::contains).toList();
        if (!shared.isEmpty() || (areas.isEmpty() && other.areas().isEmpty())) {
            throw new Invalid(tr("The zone %s has this already: %s", other.name(), Places.describe(shared)));
        }
    }

    void delete(DeliveryZone zone) {
        workspace.confirm(
                tr("Delete the zone %s?", zone.name()),
                tr(
                        "Its places fall to the next wider zone, if there is one. Payments that have begun keep their total."),
                tr("Delete"),
                () -> replace(zone, List.of()),
                this::load);
    }

    /** Starts from the server's list, so that a colleague's edit of another zone stands. */
    private DeliveryZones replace(DeliveryZone old, List<DeliveryZone> next) {
        List<DeliveryZone> all = new ArrayList<>(api().zones().items());
        int place = all.indexOf(old);
        all.remove(old);
        all.addAll(place < 0 ? all.size() : place, next);
        return api().setZones(new DeliveryZones(all));
    }

    void tryAddress() {
        Form form = workspace.form(tr("Try an address"));
        String usual = items().stream()
                .flatMap(zone -> zone.fees().stream())
                .map(Fee::currency)
                .findFirst()
                .orElse(null);
        Field<String> currency =
                form.entry("currency", tr("Currency"), usual, Parsers::currency).narrow();
        Field<Long> goods = form.entry(
                        "goodsMinor", tr("Goods"), null, typed -> Parsers.money(typed, currency.valueOr("EUR")))
                .narrow();
        Field<String> country = form.entry("country", tr("Country"), null, Places::country);
        Field<String> region = form.text("address.region", tr("Region"), null, 100)
                .optional(tr("Optional"))
                .narrow();
        Field<String> postalCode = form.text("address.postalCode", tr("Postal code"), null, 20)
                .optional(tr("Optional"))
                .narrow();
        workspace.show(form.action(
                tr("Work it out"),
                () -> api().charges(
                                goods.value(),
                                currency.value(),
                                country.value(),
                                region.valueOrNull(),
                                postalCode.valueOrNull()),
                this::show));
    }

    private void show(Charges charges) {
        LongFunction<String> money = minor -> Formats.money(minor, charges.currency());
        workspace.show(workspace
                .form(tr("The shopper pays %s", money.apply(charges.totalMinor())))
                .describe(tr(
                        "Zone: %s. Goods %s, delivery %s, tax added %s, tax included %s.",
                        Formats.orNone(charges.zone()),
                        money.apply(charges.goodsMinor()),
                        money.apply(charges.shippingMinor()),
                        money.apply(charges.taxMinor()),
                        money.apply(charges.includedTaxMinor()))));
    }

    /** What becomes of an address that no zone names. */
    static String otherPlaces(DeliveryZones all) {
        if (all.items().isEmpty()
                || all.items().stream().anyMatch(zone -> zone.areas().isEmpty())) {
            return "";
        }
        return all.items().stream().anyMatch(DeliveryZone::delivers)
                ? tr("You deliver nowhere else.")
                : tr("Elsewhere, nothing is added to the price.");
    }

    private List<DeliveryZone> items() {
        return zones.get().orElse(DeliveryZones.NONE).items();
    }

    private DeliveryApi api() {
        return workspace.client().delivery();
    }

    Loadable<DeliveryZones> zones() {
        return zones;
    }

    boolean mayEdit() {
        return workspace.mayRun();
    }
}
