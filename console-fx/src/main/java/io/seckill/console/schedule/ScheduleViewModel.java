package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Runner;
import io.seckill.model.client.SalesApi;
import io.seckill.model.product.Product;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

public final class ScheduleViewModel {
    enum Period {
        CURRENT,
        PAST
    }

    private final Workspace workspace;
    private final ObjectProperty<Period> period = new SimpleObjectProperty<>(Period.CURRENT);
    private final ObjectProperty<TimeSpan.Zoom> zoom = new SimpleObjectProperty<>(TimeSpan.Zoom.DAY);
    private final StringProperty words = new SimpleStringProperty("");
    private final ReadOnlyObjectWrapper<TimeSpan> span = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<List<ScheduleRow>> rows = new ReadOnlyObjectWrapper<>(List.of());

    public ScheduleViewModel(Workspace workspace) {
        this.workspace = workspace;
        zoom.subscribe(chosen -> showToday());
        period.subscribe(chosen -> list());
        words.subscribe((before, after) -> list());
        workspace.sales().onValue(book -> list());
    }

    private void list() {
        boolean past = period.get() == Period.PAST;
        String sought = words.get().toLowerCase(Locale.ROOT);
        rows.set(ScheduleRow.of(
                workspace.saleBook(),
                past,
                text -> text.toLowerCase(Locale.ROOT).contains(sought)));
    }

    void showToday() {
        span.set(TimeSpan.around(zoom.get(), workspace.connection().now(), ZoneId.systemDefault()));
    }

    void move(int spans) {
        span.set(span.get().moved(spans));
    }

    SaleEditor create(@Nullable ScheduleRow selected) {
        Campaign campaign = selected == null || selected.isSizes() || selected.kind() == ScheduleRow.Kind.SALE
                ? null
                : selected.campaign();
        SaleEditor editor = new SaleEditor(workspace, Map.of(), campaign, this::saved);
        if (campaign != null && selected != null && selected.kind() == ScheduleRow.Kind.SLOT) {
            Sale neighbour = selected.sales().get(0);
            ZoneId zone = ZoneId.of(neighbour.zone());
            editor.terms().zone.text().set(zone.getId());
            editor.terms().start.set(neighbour.startsAt().atZone(zone));
            editor.terms().end.set(neighbour.endsAt().atZone(zone));
        }
        return editor;
    }

    boolean canEdit(ScheduleRow row) {
        return row.kind() == ScheduleRow.Kind.CAMPAIGN
                || (row.kind() == ScheduleRow.Kind.SALE && row.has(this::isEditable));
    }

    /** Sizes are edited together; a campaign of slots, or of sizes that have started, has only its name and limits. */
    void edit(ScheduleRow row, Consumer<SaleEditor> show) {
        Campaign campaign = row.campaign();
        List<Sale> sales = (campaign != null && row.isSizes()
                        ? campaign.sales()
                        : row.sale().stream().toList())
                .stream().filter(this::isEditable).toList();
        if (sales.isEmpty()) {
            editCampaign(requireNonNull(campaign));
        } else {
            workspace.perform(
                    () -> withProducts(sales),
                    loaded -> show.accept(new SaleEditor(workspace, loaded, campaign, this::saved)));
        }
    }

    private Map<Sale, Product> withProducts(List<Sale> sales) {
        Map<Sale, Product> products = new LinkedHashMap<>();
        sales.forEach(sale -> products.put(sale, workspace.client().products().get(requireNonNull(sale.productId()))));
        return products;
    }

    private boolean isEditable(Sale sale) {
        return !SaleBook.hasStarted(sale, workspace.connection().now());
    }

    void createCampaign() {
        editCampaign(new Campaign("", "", CampaignKind.SLOTS, null, null, List.of()));
    }

    private void editCampaign(Campaign campaign) {
        Form form = workspace.form(campaign.id().isEmpty() ? tr("New campaign") : tr("Edit campaign"));
        if (campaign.kind() == CampaignKind.SLOTS) {
            form.describe(tr("A campaign groups sales. Those that start together form a time slot."));
        }
        Field<String> name = form.text("name", tr("Name"), campaign.name(), 200);
        Field<Integer> perSlot = form.whole(
                        "slotLimit", tr("Units per shopper in a slot"), campaign.slotLimit(), 1, 10_000)
                .optional(tr("No limit"))
                .narrow()
                .shownWhen(() -> campaign.kind() == CampaignKind.SLOTS);
        Field<Integer> inAll = form.whole(
                        "campaignLimit", tr("Units per shopper in all"), campaign.campaignLimit(), 1, 10_000)
                .optional(tr("No limit"))
                .narrow();
        form.action(
                tr("Save"),
                () -> campaign.id().isEmpty()
                        ? api().createCampaign(new NewCampaign(
                                name.value(), campaign.kind(), perSlot.valueOrNull(), inAll.valueOrNull(), List.of()))
                        : api().editCampaign(
                                        campaign.id(),
                                        new CampaignEdit(name.value(), perSlot.valueOrNull(), inAll.valueOrNull())),
                stored -> saved());
        workspace.show(form);
    }

    void copy(Sale sale) {
        ZonedDateTime start = sale.startsAt().atZone(ZoneId.of(sale.zone()));
        long daysPast = Math.max(
                0,
                Duration.between(start.toInstant(), workspace.connection().now())
                        .toDays());
        SaleCopy when = new SaleCopy(start.plusDays(daysPast + 1).toInstant(), null);
        workspace.perform(() -> api().copy(sale.id(), when), draft -> {
            workspace.dialogs().inform(tr("Copied as a draft for %s", Formats.dateTime(draft.startsAt())));
            period.set(Period.CURRENT);
            workspace.reloadSales();
        });
    }

    void scheduleDrafts(ScheduleRow row) {
        List<Sale> drafts = row.sales().stream()
                .filter(sale -> sale.state() == SaleState.DRAFT)
                .toList();
        Form form = workspace
                .form(tr("Schedule %s?", row.title()))
                .describe(tr(
                        "This freezes %s units and shows the sale to shoppers.",
                        Formats.count(drafts.stream().mapToLong(Sale::stock).sum())));
        Runner.Step step = row.kind() == ScheduleRow.Kind.CAMPAIGN
                ? () -> api().actOnCampaign(row.key(), SaleAction.SCHEDULE)
                : () -> drafts.forEach(draft -> api().act(draft.id(), SaleAction.SCHEDULE));
        workspace.show(form.step(tr("Schedule the sale"), step, this::saved));
    }

    void deleteDraft(Sale draft) {
        workspace.confirm(
                tr("Delete the draft %s?", SaleBook.title(draft)),
                tr("No stock is affected."),
                tr("Delete"),
                () -> api().deleteDraft(draft.id()),
                workspace::reloadSales);
    }

    void openShopPage(Sale sale) {
        workspace.desktop().browse(workspace.client().server().resolve("/sale.html?id=" + sale.id()));
    }

    private SalesApi api() {
        return workspace.client().sales();
    }

    private void saved() {
        workspace.dialogs().inform(tr("Saved"));
        period.set(Period.CURRENT);
        workspace.reloadSales();
    }

    Workspace workspace() {
        return workspace;
    }

    ObjectProperty<Period> period() {
        return period;
    }

    StringProperty words() {
        return words;
    }

    ObjectProperty<TimeSpan.Zoom> zoom() {
        return zoom;
    }

    ReadOnlyObjectProperty<TimeSpan> span() {
        return span.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<List<ScheduleRow>> rows() {
        return rows.getReadOnlyProperty();
    }
}
