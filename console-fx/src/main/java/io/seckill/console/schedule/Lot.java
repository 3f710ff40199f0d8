package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Switch;
import io.seckill.console.text.Formats;
import io.seckill.model.client.SalesApi;
import io.seckill.model.product.Product;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** What becomes one page in the shop: a product, or several as sizes, which are a campaign with a sale for each. */
final class Lot {
    private final Form form;
    private final boolean started;
    private final BooleanSupplier freezes;
    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final Entry<String> name;
    private final Entry<Integer> limit;
    private final Switch ownPrices;
    private volatile @Nullable Campaign sizes;

    /** @param suffix tells its fields from those of other lots */
    Lot(
            Form form,
            String suffix,
            String initialName,
            @Nullable Campaign sizes,
            boolean started,
            BooleanSupplier freezes) {
        this.form = form;
        this.sizes = sizes;
        this.started = started;
        this.freezes = freezes;
        name = form.text("name" + suffix, tr("Name of the article"), initialName, 200);
        name.shownWhen(() -> inSizes() && !isGrid());
        limit = form.whole(
                "campaignLimit" + suffix,
                tr("Units per shopper in all"),
                sizes == null ? null : sizes.campaignLimit(),
                1,
                10_000);
        limit.shownWhen(() -> started && inSizes());
        ownPrices = form.toggle(
                "own-prices" + suffix,
                tr("A price for each size"),
                sizes != null
                        && sizes.sales().stream()
                                        .map(Sale::priceMinor)
                                        .distinct()
                                        .count()
                                > 1);
    }

    void add(Product product, @Nullable Sale stored) {
        if (lines.stream().anyMatch(line -> line.product().id().equals(product.id()))) {
            return;
        }
        Line line = new Line(form, this, product, stored);
        // Sizes mostly cost the same, so those that did follow the first one as it is typed.
        line.price().text().subscribe((before, after) -> {
            if (lines.indexOf(line) == 0) {
                lines.stream()
                        .filter(line::sharesCurrency)
                        .map(other -> other.price().text())
                        .filter(text -> text.get().equals(before))
                        .forEach(text -> text.set(after));
            }
        });
        lines.add(line);
    }

    void remove(Line line) {
        lines.remove(line);
        line.fields().forEach(form::remove);
        if (lines.isEmpty()) {
            List.of(name, limit, ownPrices).forEach(form::remove);
        }
    }

    /** Takes a share off each usual price. */
    void discount(double share) {
        lines.forEach(line -> line.price()
                .text()
                .set(Formats.amount(
                        Math.round(line.product().priceMinor() * (1 - share)),
                        line.product().currency())));
        ownPrices
                .on()
                .set(lines.stream()
                                .map(line -> line.price().text().get())
                                .distinct()
                                .count()
                        > 1);
    }

    boolean inSizes() {
        return sizes != null || lines.size() > 1;
    }

    /** Whether its products are variants of one article, sold under their own sizes and colours. */
    boolean isGrid() {
        return inSizes() && lines.stream().allMatch(this::fitsGrid);
    }

    private boolean fitsGrid(Line line) {
        Product product = line.product();
        Sale stored = line.stored();
        return !product.option().isEmpty()
                && product.articleId().equals(lines.getFirst().product().articleId())
                && line.sharesCurrency(lines.getFirst())
                && (stored == null || product.option().equals(stored.option()));
    }

    /** The line whose price field counts for this one. */
    Line pricing(Line line) {
        return !ownPrices.on().get() && isGrid() ? lines.getFirst() : line;
    }

    /** Blocks. What it has stored stays known, so that a second try adds nothing twice. */
    void save(SalesApi api, SaleTerms terms, @Nullable String slotsId, boolean draft) {
        List<Line> sold = lines.stream().filter(Line::isSold).toList();
        Campaign campaign = sizes;
        if (campaign != null) {
            api.editCampaign(
                    campaign.id(),
                    new CampaignEdit(title(), campaign.slotLimit(), limit.valueOr(limit(campaign, terms))));
        }
        if (started) {
            sold.forEach(line -> api.correct(requireNonNull(line.stored()).id(), terms.correctionOf(line)));
        } else if (campaign == null && inSizes()) {
            List<NewSale> all =
                    sold.stream().map(line -> terms.applyTo(line, null, draft)).toList();
            Campaign created = api.createCampaign(new NewCampaign(title(), CampaignKind.SIZES, null, null, all));
            IntStream.range(0, sold.size())
                    .forEach(i -> sold.get(i).storedAs(created.sales().get(i)));
            sizes = created;
        } else {
            for (Line line : sold) {
                NewSale next = terms.applyTo(line, campaign == null ? slotsId : campaign.id(), draft);
                Sale stored = line.stored();
                line.storedAs(stored == null ? api.create(next) : api.edit(stored.id(), next));
            }
        }
        terms.access
                .changedGuests()
                .ifPresent(guests ->
                        api.setGuests(requireNonNull(sold.getFirst().stored()).id(), guests));
    }

    /** A limit that was set apart from the units per shopper stays until those are changed. */
    private static int limit(Campaign campaign, SaleTerms terms) {
        int quantity = terms.maxQuantity.value();
        return campaign.sales().stream().allMatch(size -> size.maxQuantity() == quantity)
                ? requireNonNullElse(campaign.campaignLimit(), quantity)
                : quantity;
    }

    private String title() {
        return name.valueOr(name.text().get());
    }

    boolean started() {
        return started;
    }

    boolean freezes() {
        return freezes.getAsBoolean();
    }

    ObservableList<Line> lines() {
        return lines;
    }

    Entry<String> name() {
        return name;
    }

    Entry<Integer> limit() {
        return limit;
    }

    Switch ownPrices() {
        return ownPrices;
    }
}
