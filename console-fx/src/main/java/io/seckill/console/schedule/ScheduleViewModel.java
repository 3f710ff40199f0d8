package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Runner;
import io.seckill.model.client.SalesApi;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
        Campaign campaign = selected == null || selected.kind() == ScheduleRow.Kind.SALE ? null : selected.campaign();
        SaleEditor editor = new SaleEditor(workspace, SaleEditor.Stored.NOTHING, campaign, this::saved);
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
                || (row.kind() == ScheduleRow.Kind.SALE && row.has(ScheduleViewModel::isEditable));
    }

    /** Sizes are edited together; a campaign of slots has only its name and limits. */
    void edit(ScheduleRow row, Consumer<SaleEditor> show) {
        if (row.kind() == ScheduleRow.Kind.CAMPAIGN) {
            editCampaign(requireNonNull(row.campaign()));
            return;
        }
        // Once some sizes run, a draft of another can only be scheduled or deleted.
        boolean started = row.has(sale -> isEditable(sale)
                && SaleBook.hasStarted(sale, workspace.connection().now()));
        List<String> sales = row.sales().stream()
                .filter(sale -> isEditable(sale) && !(started && sale.state() == SaleState.DRAFT))
                .map(Sale::id)
                .toList();
        workspace.perform(
                () -> SaleEditor.Stored.read(workspace.client(), sales),
                stored -> show.accept(new SaleEditor(workspace, stored, row.campaign(), this::saved)));
    }

    /** The row of a sale or an article, whether or not it is on show. */
    Optional<ScheduleRow> rowOf(String id) {
        SaleBook book = workspace.saleBook();
        return book.group(id)
                .map(group -> ScheduleRow.sale(
                        group, 0, book.campaign(group.lead().campaignId()).orElse(null)));
    }

    private static boolean isEditable(Sale sale) {
        return sale.state() != SaleState.ENDED && sale.state() != SaleState.DRAWING;
    }

    void createCampaign() {
        editCampaign(new Campaign("", "", CampaignKind.SLOTS, null, null, List.of()));
    }

    private void editCampaign(Campaign campaign) {
        Form form = workspace.form(campaign.id().isEmpty() ? tr("New campaign") : tr("Edit campaign"));
        form.describe(tr("A campaign groups sales. Those that start together form a time slot."));
        Field<String> name = form.text("name", tr("Name"), campaign.name(), 200);
        Field<Integer> perSlot = form.whole(
                        "slotLimit", tr("Units per shopper in a slot"), campaign.slotLimit(), 1, 10_000)
                .optional(tr("No limit"))
                .narrow();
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

    /** Offers the same time on the first day that is still to come. */
    void copy(ScheduleRow row) {
        Sale first = row.sale().orElseGet(() -> row.sales().getFirst());
        ZoneId zone = ZoneId.of(first.zone());
        Instant now = workspace.connection().now();
        long daysPast = Math.max(0, Duration.between(first.startsAt(), now).toDays());
        Form form = workspace
                .form(tr("Duplicate %s", row.title()))
                .describe(tr(
                        "The copy is a draft with the same terms, so it freezes no stock yet. Its time is in %s.",
                        zone.getId()));
        Moment start = new Moment(
                        form,
                        "startsAt",
                        tr("Starts"),
                        first.startsAt().atZone(zone).plusDays(daysPast + 1),
                        () -> zone)
                .satisfying(at -> {
                    if (at.isBefore(now)) {
                        throw new Invalid(tr("That is in the past"));
                    }
                });
        start.date().narrow();
        start.time().narrow();
        workspace.show(form.action(
                tr("Duplicate"),
                () -> {
                    SaleCopy when = new SaleCopy(start.instant().orElseThrow(), null);
                    return row.isWholeCampaign()
                            ? api().copyCampaign(row.key(), when).sales().getFirst()
                            : api().copy(row.key(), when);
                },
                draft -> {
                    workspace.dialogs().inform(tr("Copied as a draft for %s", Formats.dateTime(draft.startsAt())));
                    period.set(Period.CURRENT);
                    workspace.reloadSales();
                }));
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
        Runner.Step step = row.isWholeCampaign()
                ? () -> api().actOnCampaign(row.key(), SaleAction.SCHEDULE)
                : () -> drafts.forEach(draft -> api().act(draft.id(), SaleAction.SCHEDULE));
        workspace.show(form.step(tr("Schedule the sale"), step, this::saved));
    }

    void deleteDrafts(ScheduleRow row) {
        workspace.confirm(
                tr("Delete the draft %s?", row.title()),
                tr("No stock is affected."),
                tr("Delete"),
                () -> row.sales().stream()
                        .filter(sale -> sale.state() == SaleState.DRAFT)
                        .forEach(draft -> api().deleteDraft(draft.id())),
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
