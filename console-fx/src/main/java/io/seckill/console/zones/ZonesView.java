package io.seckill.console.zones;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Ui;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.Fee;
import java.util.stream.Collectors;
import org.kordamp.ikonli.feather.Feather;

public final class ZonesView {

    private ZonesView() {}

    public static Screen of(ZonesViewModel model) {
        Table<DeliveryZone> table = new Table<DeliveryZone>("zones", tr("Delivery zones"), DeliveryZone::areas)
                .twoLines(tr("Zone"), Table.FLEXIBLE, DeliveryZone::name, zone -> Places.describe(zone.areas()))
                .text(tr("Delivery"), 330, ZonesView::delivery)
                .text(tr("Tax"), 170, ZonesView::tax);
        if (model.mayEdit()) {
            table.onOpen(model::edit);
        }
        model.zones().onValue(all -> table.show(all.items()));
        return new PlainScreen(
                table.card(
                        Placeholder.of(
                                model.zones(),
                                model::load,
                                Placeholder.empty(
                                        Feather.GLOBE,
                                        tr("No zones yet"),
                                        tr(
                                                "You deliver everywhere, and no delivery fee or tax is added. Zones apply to sales that ask for an address."))),
                        Ui.label(tr("Delivery zones"), "panel-title"),
                        Ui.label(model.zones().value().map(ZonesViewModel::otherPlaces), Styles.TEXT_MUTED),
                        Layouts.spacer(),
                        Ui.button("try-address", tr("Try an address"), Feather.MAP_PIN, model::tryAddress),
                        Ui.shownIf(
                                model.mayEdit(),
                                Layouts.row(
                                        table.action("edit", tr("Edit"), Feather.EDIT_2, _ -> true, model::edit),
                                        table.action("delete", tr("Delete"), Feather.TRASH_2, _ -> true, model::delete),
                                        Ui.button(
                                                "new-zone",
                                                tr("New zone"),
                                                Feather.PLUS,
                                                model::create,
                                                Styles.ACCENT,
                                                "creates")))),
                model::load);
    }

    private static String delivery(DeliveryZone zone) {
        if (!zone.delivers()) {
            return tr("We do not deliver there");
        }
        return zone.fees().isEmpty()
                ? tr("Free")
                : zone.fees().stream().map(ZonesView::fee).collect(Collectors.joining("; "));
    }

    private static String fee(Fee fee) {
        String amount = Formats.money(fee.feeMinor(), fee.currency());
        return fee.freeAboveMinor() == null
                ? amount
                : tr("%s, free from %s", amount, Formats.money(fee.freeAboveMinor(), fee.currency()));
    }

    private static String tax(DeliveryZone zone) {
        String rate = Formats.exact(zone.taxPercent()) + "%";
        return zone.taxPercent() == 0
                ? Formats.NONE
                : zone.taxIncluded() ? tr("%s, included", rate) : tr("%s, added", rate);
    }
}
