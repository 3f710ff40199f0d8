package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import io.seckill.console.live.SaleCommands;
import io.seckill.console.session.Destination;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Meter;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class ScheduleView implements Screen {
    private static final int POLL_SECONDS = 5;

    private final ScheduleViewModel model;
    private final Workspace workspace;
    private final Overlay overlay;
    private final Table<ScheduleRow> table = new Table<>("timeline", tr("Schedule"), ScheduleRow::key);
    private final VBox root;

    public ScheduleView(ScheduleViewModel model, Overlay overlay) {
        this.model = model;
        this.overlay = overlay;
        workspace = model.workspace();
        HBox header = Layouts.header(
                tr("Schedule"),
                tr(
                        "Campaigns, time slots and sales, in your zone (%s)",
                        ZoneId.systemDefault().getId()),
                Ui.shownIf(
                        workspace.mayRun(),
                        Ui.button("new-campaign", tr("New campaign"), Feather.LAYERS, model::createCampaign)),
                Ui.shownIf(
                        workspace.mayRun(),
                        Ui.button(
                                "new-sale",
                                tr("New sale"),
                                Feather.PLUS,
                                () -> edit(model.create(table.selected().get())),
                                Styles.ACCENT,
                                "creates")));
        root = Layouts.page(header, Placeholder.staleNotice(workspace.sales()), timeline());
    }

    private VBox timeline() {
        table.node(tr("Sale"), 335, ScheduleView::title)
                .badge(
                        tr("State"),
                        104,
                        row -> row.sale()
                                .map(sale -> Messages.label(sale.state()))
                                .orElse(""),
                        row -> row.sale().map(sale -> Tone.of(sale.state())).orElse(Tone.NEUTRAL))
                .node(tr("Units left"), 120, ScheduleView::unitsLeft)
                .node(
                        "",
                        Table.FLEXIBLE,
                        row -> Lane.of(
                                row, model.span().get(), workspace.connection().now()))
                .onOpen(this::open);
        table.view().setFixedCellSize(46);
        table.last().getStyleClass().add("lanes");
        model.span().subscribe(span -> {
            table.last().setGraphic(Lane.heading(span));
            table.view().refresh();
        });
        model.rows().subscribe(table::show);
        VBox card = table.card(
                Placeholder.of(
                        workspace.sales(),
                        this::refresh,
                        Placeholder.empty(
                                Feather.CALENDAR,
                                tr("No sales here"),
                                tr("Add a product, then plan its first sale with New sale."))),
                Ui.segments(List.of(ScheduleViewModel.Period.values()), model.period()),
                Layouts.width(230, Ui.search("search", tr("Search by name or SKU"), model.words()::set)),
                Layouts.spacer(),
                Ui.iconButton("earlier", tr("Earlier"), Feather.CHEVRON_LEFT, () -> model.move(-1)),
                Ui.label(model.span().map(TimeSpan::name), "strong"),
                Ui.iconButton("later", tr("Later"), Feather.CHEVRON_RIGHT, () -> model.move(1)),
                Ui.button("today", tr("Today"), null, model::showToday),
                Ui.segments(List.of(TimeSpan.Zoom.values()), model.zoom()));
        card.getChildren().add(Ui.styled(actions(), "action-bar"));
        return card;
    }

    private HBox actions() {
        Predicate<Sale> draft = sale -> sale.state() == SaleState.DRAFT;
        Predicate<Sale> unfinished = draft.negate().and(sale -> sale.state() != SaleState.ENDED);
        HBox changes = Layouts.row(
                table.action("edit", tr("Edit"), Feather.EDIT_2, model::canEdit, row -> model.edit(row, this::edit)),
                table.action(
                        "copy",
                        tr("Duplicate"),
                        Feather.COPY,
                        row -> row.kind() != ScheduleRow.Kind.SLOT
                                && !row.sales().isEmpty(),
                        model::copy),
                onlyWhenFitting(table.action(
                        "schedule-draft",
                        tr("Schedule the sale"),
                        Feather.CALENDAR,
                        row -> row.has(draft),
                        model::scheduleDrafts)),
                onlyWhenFitting(table.action(
                        "delete",
                        tr("Delete"),
                        Feather.TRASH_2,
                        row -> row.sale().filter(draft).isPresent(),
                        model::deleteDrafts)),
                onlyWhenFitting(table.action(
                        "end",
                        tr("End"),
                        Feather.STOP_CIRCLE,
                        row -> row.sale().filter(unfinished).isPresent(),
                        row -> SaleCommands.give(
                                workspace, row.group().orElseThrow(), SaleCommands::end, workspace::reloadSales))));
        return Layouts.row(
                Ui.shownIf(workspace.mayRun(), changes),
                Layouts.spacer(),
                onSale("shop-page", tr("Shop page"), Feather.EXTERNAL_LINK, draft.negate(), model::openShopPage),
                onSale(
                        "to-preflight",
                        tr("Preflight"),
                        Feather.CHECK_SQUARE,
                        draft.or(unfinished),
                        sale -> workspace.open(Destination.PREFLIGHT, sale.id())),
                onSale(
                        "to-live",
                        tr("Live"),
                        Feather.ACTIVITY,
                        draft.negate(),
                        sale -> workspace.open(Destination.LIVE, sale.id())),
                table.action(
                        "to-orders",
                        tr("Orders"),
                        Feather.SHOPPING_BAG,
                        row -> row.kind() != ScheduleRow.Kind.SLOT && row.has(draft.negate()),
                        row -> workspace.open(Destination.ORDERS, row.key())));
    }

    private Button onSale(String id, String text, Ikon icon, Predicate<Sale> fits, Consumer<Sale> action) {
        return table.action(
                id,
                text,
                icon,
                row -> row.sale().filter(fits).isPresent(),
                row -> row.sale().ifPresent(action));
    }

    private static Button onlyWhenFitting(Button button) {
        return Ui.shownWhen(button.disableProperty().not(), button);
    }

    private void open(ScheduleRow row) {
        boolean started = row.sale()
                .filter(sale -> SaleBook.hasStarted(sale, workspace.connection().now()))
                .isPresent();
        if (workspace.mayRun() && model.canEdit(row) && !started) {
            model.edit(row, this::edit);
        } else {
            row.sale()
                    .ifPresent(sale -> workspace.open(
                            sale.state() == SaleState.DRAFT ? Destination.PREFLIGHT : Destination.LIVE, sale.id()));
        }
    }

    private void edit(SaleEditor editor) {
        new SaleEditorView(editor, workspace, overlay).show();
    }

    private static Node title(ScheduleRow row) {
        Ikon icon = switch (row.kind()) {
            case CAMPAIGN -> Feather.LAYERS;
            case SLOT -> Feather.CLOCK;
            case SALE -> icon(row.sale().orElseThrow());
        };
        String detail = switch (row.kind()) {
            case CAMPAIGN -> limits(requireNonNull(row.campaign()));
            case SLOT -> "";
            case SALE -> terms(row.group().orElseThrow());
        };
        HBox title = Layouts.row(Ui.styled(new FontIcon(icon), "muted-icon"), Layouts.twoLines(row.title(), detail));
        title.setPadding(new Insets(0, 0, 0, 16 * row.depth()));
        return title;
    }

    private static Ikon icon(Sale sale) {
        if (sale.takesCode() || sale.hasGuestList()) {
            return Feather.LOCK;
        }
        if (sale.unlisted()) {
            return Feather.EYE_OFF;
        }
        return switch (sale.allocation()) {
            case FIRST_COME -> Feather.TAG;
            case DRAW -> Feather.SHUFFLE;
            case FAIR_START -> Feather.USERS;
        };
    }

    private static String limits(Campaign campaign) {
        String kind = Messages.label(campaign.kind());
        return campaign.campaignLimit() == null ? kind : tr("%s · %s per shopper", kind, campaign.campaignLimit());
    }

    private static String terms(SaleGroup group) {
        Sale sale = group.lead();
        return Stream.of(
                        group.price(Sale::priceMinor),
                        Formats.dateTime(sale.startsAt()),
                        group.isArticle() ? tr("%s sizes", group.sales().size()) : "",
                        sale.allocation() == Allocation.FIRST_COME ? "" : Messages.label(sale.allocation()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    private static Node unitsLeft(ScheduleRow row) {
        long stock = row.sales().stream().mapToLong(Sale::stock).sum();
        if (!row.has(sale -> sale.state() != SaleState.ENDED && sale.state() != SaleState.DRAWING)) {
            // None can be bought any more, which says nothing of how many were sold.
            return Ui.shownIf(stock > 0, Ui.label(tr("%s units in all", Formats.count(stock)), "caption"));
        }
        long left = row.sales().stream().mapToLong(Sale::remaining).sum();
        VBox box = Layouts.column(4, Ui.label(Formats.count(left) + " / " + Formats.count(stock), "caption"));
        row.sale()
                .ifPresent(sale ->
                        box.getChildren().add(Meter.of(4, Tone.of(sale.state()), (double) left / Math.max(1, stock))));
        box.setAlignment(Pos.CENTER_LEFT);
        return box;
    }

    @Override
    public Node root() {
        return root;
    }

    /** Another screen sends the user here to change a sale. */
    @Override
    public void turnTo(String id) {
        model.rowOf(id)
                .filter(row -> workspace.mayRun() && model.canEdit(row))
                .ifPresent(row -> model.edit(row, this::edit));
    }

    @Override
    public void refresh() {
        workspace.reloadSales();
    }

    @Override
    public void tick(long second) {
        if (second % POLL_SECONDS == 0) {
            workspace.pollSales();
        }
        if (second % 60 == 0) {
            table.view().refresh();
        }
    }
}
