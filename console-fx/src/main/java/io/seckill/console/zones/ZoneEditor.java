package io.seckill.console.zones;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.text.Formats;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.Fee;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The form for one zone. */
final class ZoneEditor {

    private static final int SPARE_FEES = 3;

    private record FeeFields(Field<String> currency, Field<Long> fee, Field<Long> freeAbove) {}

    private final Form form;
    private final DeliveryZone old;
    private final boolean areasFitForm;
    private final Field<String> name;
    private final Field<List<String>> countries;
    private final Field<List<String>> regions;
    private final Field<List<String>> postalCodes;
    private final Field<Boolean> delivers;
    private final List<FeeFields> fees = new ArrayList<>();
    private final Field<Double> taxPercent;
    private final Field<Boolean> taxIncluded;
    private final Field<Boolean> taxOnDelivery;

    ZoneEditor(Form form, DeliveryZone old) {
        this.form = form;
        this.old = old;
        List<Area> areas = old.areas();
        // The API also takes parts of several countries in one zone, which the form leaves as they are.
        areasFitForm = areas.size() == 1 || areas.stream().allMatch(area -> area.equals(Area.of(area.country())));
        Area only = areas.size() == 1 ? areas.getFirst() : Area.of("");
        name = form.text("name", tr("Name"), old.name(), 60);
        countries = form.entry(
                        "countries",
                        tr("Countries"),
                        areas.stream().map(Area::country).collect(Collectors.joining(", ")),
                        Places::countries)
                .optional(tr("Everywhere else"))
                .hint(tr("Names or codes, such as Norway, CH, EU"))
                .lockedIf(!areasFitForm);
        BooleanSupplier oneCountry = () -> countries.valueOr(List.of()).size() == 1;
        regions = form.entry("regions", tr("Only these regions"), String.join(", ", only.regions()), Places::split)
                .optional(tr("Such as Hawaii, HI"))
                .narrow()
                .shownWhen(oneCountry);
        postalCodes = form.entry(
                        "postalCodes",
                        tr("Or postal codes that start with"),
                        String.join(", ", only.postalCodes()),
                        Places::split)
                .optional(tr("Such as 967, 968"))
                .narrow()
                .shownWhen(oneCountry);
        delivers = form.toggle("delivers", tr("We deliver there"), old.delivers());
        BooleanSupplier delivering = () -> delivers.valueOr(true);
        for (int i = 0; i < old.fees().size() + SPARE_FEES; i++) {
            addFee(i < old.fees().size() ? old.fees().get(i) : null, delivering);
        }
        taxPercent = form.entry(
                        "taxPercent",
                        tr("Tax in percent"),
                        old.taxPercent() == 0 ? null : Formats.exact(old.taxPercent()),
                        Parsers.decimal(0, 100))
                .optional("0")
                .shownWhen(delivering);
        BooleanSupplier taxed = () -> taxPercent.valueOr(0.0) > 0;
        taxIncluded = form.toggle("taxIncluded", tr("Prices include the tax"), old.taxIncluded())
                .narrow()
                .shownWhen(taxed);
        taxOnDelivery = form.toggle("taxOnDelivery", tr("Delivery is taxed too"), old.taxOnDelivery())
                .narrow()
                .shownWhen(taxed);
    }

    /** A line for one more currency shows once the line before it has a fee. */
    private void addFee(@Nullable Fee fee, BooleanSupplier delivering) {
        int place = fees.size();
        BooleanSupplier offered = place == 0 || fee != null
                ? delivering
                : () -> fees.get(place - 1).fee.valueOrNull() != null;
        Field<String> currency = form.entry(
                        "currency" + place,
                        place == 0 ? tr("Currency") : tr("Another currency"),
                        fee == null ? null : fee.currency(),
                        Parsers::currency)
                .optional(place == 0 ? tr("None: delivery is free") : tr("Optional"))
                .shownWhen(offered);
        BooleanSupplier named = () -> currency.valueOrNull() != null;
        Function<String, Long> money = typed -> Parsers.money(typed, currency.value());
        fees.add(new FeeFields(
                currency,
                form.entry(
                                "fee" + place,
                                tr("Fee"),
                                fee == null ? null : Formats.amount(fee.feeMinor(), fee.currency()),
                                money)
                        .narrow()
                        .shownWhen(named),
                form.entry(
                                "freeAbove" + place,
                                tr("Free from"),
                                fee == null || fee.freeAboveMinor() == null
                                        ? null
                                        : Formats.amount(fee.freeAboveMinor(), fee.currency()),
                                money)
                        .optional(tr("Never"))
                        .narrow()
                        .shownWhen(named)));
    }

    /** For a valid form. */
    DeliveryZone zone() {
        return new DeliveryZone(
                name.value(),
                areas(),
                delivers.value(),
                fees.stream()
                        .filter(line -> line.currency.valueOrNull() != null)
                        .map(line -> new Fee(line.currency.value(), line.fee.value(), line.freeAbove.valueOrNull()))
                        .toList(),
                taxPercent.valueOr(0.0),
                taxIncluded.valueOr(true),
                taxOnDelivery.valueOr(true));
    }

    List<Area> areas() {
        return areasFitForm
                ? countries.valueOr(List.of()).stream()
                        .map(country -> new Area(country, regions.valueOr(List.of()), postalCodes.valueOr(List.of())))
                        .toList()
                : old.areas();
    }
}
