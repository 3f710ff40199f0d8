package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.form.Choice;
import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.AdminClient;
import io.seckill.model.product.Product;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAccess;
import io.seckill.model.sale.SaleCount;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The form of one sale or article, or of several new articles on the same terms. */
final class SaleEditor {
    /** What the form comes to, as far as it is filled in. */
    record Summary(
            String discount,
            String frozen,
            String value,
            String startThere,
            String startHere,
            String length,
            String lobby,
            String waitlist,
            boolean suggestsFairStart) {}

    /** A campaign of time slots that a single sale can join; an empty id is none. */
    record Membership(String campaignId, String name) {}

    /** The sales to edit, each with its product, and what only staff are told of their access. */
    record Stored(Map<Sale, Product> sales, SaleAccess access, List<String> guests) {
        static final Stored NOTHING = new Stored(Map.of(), SaleAccess.OPEN, List.of());

        /** Blocks. It reads the sales afresh, or saving would undo what has changed since they were listed. */
        static Stored read(AdminClient client, List<String> saleIds) {
            String id = saleIds.getFirst();
            Map<Sale, Product> products = new LinkedHashMap<>();
            client.sales().counts(id).stream()
                    .map(SaleCount::sale)
                    .filter(sale -> saleIds.contains(sale.id()))
                    .forEach(sale -> products.put(sale, client.products().get(requireNonNull(sale.productId()))));
            SaleAccess access = client.sales().access(id).access();
            return new Stored(
                    products,
                    access,
                    access.guestList() ? client.sales().guests(id).guests() : List.of());
        }
    }

    /** So few units of an article are gone within a second or two of a rush, which only scripts can win. */
    private static final int SCARCE_UNITS = 500;

    private final Workspace workspace;
    private final Form form;
    private final SaleTerms terms;
    private final Choice<Membership> membership;
    private final Entry<Double> percentOff;
    private final ObservableList<Lot> lots = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<Summary> summary = new ReadOnlyObjectWrapper<>();
    private final boolean fresh;
    private final boolean started;
    private boolean drafting;

    SaleEditor(Workspace workspace, Stored stored, @Nullable Campaign campaign, Runnable saved) {
        this.workspace = workspace;
        Set<Sale> sales = stored.sales().keySet();
        Instant now = workspace.connection().now();
        fresh = sales.isEmpty();
        started = sales.stream().anyMatch(sale -> SaleBook.hasStarted(sale, now));
        form = workspace.form(fresh ? tr("New sale") : started ? tr("Correct the running sale") : tr("Edit sale"));
        if (started) {
            form.describe(
                    tr(
                            "Orders so far keep their price and their time to pay, also in a draw or on the waitlist. A shopper who saw the old price is asked again."));
        }
        NewSale initial = sales.stream()
                .findFirst()
                .map(sale -> SaleTerms.of(sale, stored.access()))
                .orElseGet(() -> SaleTerms.usual(now, ZoneId.systemDefault()));
        terms = new SaleTerms(form, initial, stored.guests(), started, workspace.connection()::now);
        membership = membership(campaign);
        percentOff = form.entry("percent-off", tr("Percent off all"), null, Parsers.decimal(0, 100))
                .optional("");
        percentOff.shownWhen(() -> lots.size() > 1);
        percentOff.text().subscribe((before, after) -> discountAll());
        if (!fresh) {
            Campaign sizes = campaign != null && campaign.kind() == CampaignKind.SIZES ? campaign : null;
            Lot lot = newLot("", sizes == null ? "" : sizes.name(), sizes);
            stored.sales().forEach((sale, product) -> lot.add(product, sale));
            lots.add(lot);
        }
        form.require(this::require);
        form.onChange(() -> summary.set(summarise()));
        boolean unscheduled = sales.stream().allMatch(sale -> sale.state() == SaleState.DRAFT);
        if (unscheduled) {
            form.action(
                    "save-draft", tr("Save as a draft"), () -> drafting = true, () -> save(true), done -> saved.run());
        }
        form.action(
                "submit",
                unscheduled ? tr("Schedule the sale") : tr("Save"),
                () -> drafting = false,
                () -> save(false),
                done -> saved.run());
    }

    private Choice<Membership> membership(@Nullable Campaign campaign) {
        List<Membership> options = new ArrayList<>(List.of(new Membership("", tr("None"))));
        workspace.saleBook().campaigns().stream()
                .filter(other -> other.kind() == CampaignKind.SLOTS)
                .forEach(other -> options.add(new Membership(other.id(), other.name())));
        Membership chosen = options.stream()
                .filter(option -> campaign != null && option.campaignId().equals(campaign.id()))
                .findFirst()
                .orElse(options.get(0));
        Choice<Membership> choice = form.choice("campaignId", tr("Campaign"), options, chosen, Membership::name);
        choice.lockedIf(!fresh).shownWhen(() -> lots.stream().noneMatch(Lot::inSizes));
        return choice;
    }

    private void require() {
        if (lots.isEmpty()) {
            throw new Invalid(tr("Add the product to sell."));
        }
        for (Lot lot : lots) {
            if (lot.lines().stream().noneMatch(Line::isSold)) {
                throw new Invalid(tr(
                        "%s has no units. Give it some, or remove it.",
                        lot.lines().getFirst().product().name()));
            }
        }
        terms.access.require();
    }

    boolean isNew() {
        return fresh;
    }

    boolean hasStarted() {
        return started;
    }

    /** A sale that exists by itself cannot turn into sizes. */
    boolean takesMoreProducts() {
        return fresh || (!started && lots.getFirst().inSizes());
    }

    /** In a new sale each article is a lot of its own, unless unrelated products are to be sold as the sizes of one. */
    void add(List<Product> products, boolean asSizes) {
        for (Product product : products) {
            Optional<Lot> known = lots.stream()
                    .filter(lot -> !fresh
                            || asSizes
                            || lot.lines().getFirst().product().articleId().equals(product.articleId()))
                    .findFirst();
            Lot lot = known.orElseGet(() -> newLot("-" + product.sku(), product.name(), null));
            lot.add(product, null);
            if (known.isEmpty()) {
                lots.add(lot);
            }
        }
        form.changed();
    }

    private Lot newLot(String suffix, String name, @Nullable Campaign sizes) {
        return new Lot(form, suffix, name, sizes, started, () -> !drafting);
    }

    void remove(Lot lot, List<Line> lines) {
        if (lines.size() == lot.lines().size()) {
            lots.remove(lot);
        }
        List.copyOf(lines).forEach(lot::remove);
        form.changed();
    }

    void startNow() {
        terms.start.set(workspace
                .connection()
                .now()
                .truncatedTo(ChronoUnit.MINUTES)
                .atZone(terms.zone.valueOr(ZoneId.systemDefault())));
    }

    private void discountAll() {
        Double percent = percentOff.valueOrNull();
        if (percent != null) {
            lots.forEach(lot -> lot.discount(percent / 100));
        }
    }

    private boolean save(boolean draft) {
        Membership slots = membership.valueOrNull();
        String slotsId = slots == null || slots.campaignId().isEmpty() ? null : slots.campaignId();
        lots.forEach(lot -> lot.save(workspace.client().sales(), terms, slotsId, draft));
        return true;
    }

    private Stream<Line> lines() {
        return lots.stream().flatMap(lot -> lot.lines().stream());
    }

    private Summary summarise() {
        Optional<Instant> start = terms.start.instant();
        ZoneId there = terms.zone.valueOr(ZoneId.systemDefault());
        long units = lines().mapToLong(line -> line.units().valueOr(0)).sum();
        long free = lines().mapToLong(Line::free).sum();
        return new Summary(
                discount(),
                units == 0 ? Formats.NONE : tr("%s of %s units", Formats.count(units), Formats.count(free)),
                value(),
                start.map(at -> Formats.dateTime(at, there) + "\n" + there.getId())
                        .orElse(Formats.NONE),
                start.map(at -> Formats.dateTime(at) + "\n"
                                + ZoneId.systemDefault().getId())
                        .orElse(Formats.NONE),
                start.flatMap(from -> terms.end.instant().map(to -> Formats.length(Duration.between(from, to))))
                        .orElse(Formats.NONE),
                terms.lobby.opensAt().map(at -> Formats.dateTime(at, there)).orElse(""),
                terms.waitlistCloses().map(at -> Formats.dateTime(at, there)).orElse(""),
                !started
                        && terms.allocation.valueOrNull() == Allocation.FIRST_COME
                        && lots.stream().anyMatch(SaleEditor::isScarce));
    }

    private static boolean isScarce(Lot lot) {
        long units =
                lot.lines().stream().mapToLong(line -> line.units().valueOr(0)).sum();
        return units > 0 && units <= SCARCE_UNITS;
    }

    void useFairStart() {
        terms.allocation.chosen().set(Allocation.FAIR_START);
    }

    private String discount() {
        DoubleSummaryStatistics shares = lines().flatMap(line -> line.discount().stream())
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (shares.getCount() == 0) {
            return Formats.NONE;
        }
        if (shares.getMin() < 0) {
            return tr("%s dearer", Formats.percent(-shares.getMin()));
        }
        String least = Formats.percent(shares.getMin());
        String most = Formats.percent(shares.getMax());
        return tr("%s off", least.equals(most) ? most : least + " – " + most);
    }

    private String value() {
        Map<String, Long> byCurrency = lines().collect(Collectors.groupingBy(
                line -> line.product().currency(),
                TreeMap::new,
                Collectors.summingLong(line -> line.priceMinor() * line.units().valueOr(0))));
        return Formats.orNone(byCurrency.entrySet().stream()
                .map(sum -> Formats.money(sum.getValue(), sum.getKey()))
                .collect(Collectors.joining(" + ")));
    }

    Form form() {
        return form;
    }

    SaleTerms terms() {
        return terms;
    }

    Choice<Membership> membership() {
        return membership;
    }

    Entry<Double> percentOff() {
        return percentOff;
    }

    ObservableList<Lot> lots() {
        return lots;
    }

    ReadOnlyObjectProperty<Summary> summary() {
        return summary.getReadOnlyProperty();
    }
}
