package io.seckill.console.live;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.session.SaleGrid;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Meter;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.SaleScreen;
import io.seckill.console.ui.TimeChart;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.live.BooksState;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Outcomes;
import io.seckill.model.live.Status;
import io.seckill.model.live.StockLevels;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleCount;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class LiveView extends SaleScreen {
    private static final int SIDE_WIDTH = 270;

    private final LiveViewModel model;

    public LiveView(LiveViewModel model, Overlay overlay) {
        super(model.picker());
        this.model = model;
        Workspace workspace = model.workspace();
        BooleanBinding crowding = model.simulator().activity().isNotNull();
        HBox crowd = Layouts.row(
                Ui.shownWhen(
                        crowding.not(),
                        Ui.button("send-crowd", tr("Send a crowd"), Feather.USERS, model::sendCrowd, Styles.ACCENT)),
                Ui.shownWhen(
                        crowding,
                        Ui.button("stop-crowd", tr("Stop the crowd"), Feather.SQUARE, model.simulator()::stop)));
        HBox header = Layouts.row(
                Ui.rigid(Ui.label(tr("Live"), "page-title")),
                Layouts.spacer(),
                Pickers.sale(model.picker()),
                Ui.segments(List.of(LiveViewModel.Range.values()), model.range()),
                Ui.shownWhen(
                        workspace.connection().status().map(status -> status.demo() && workspace.mayRun()), crowd));
        VBox dashboard = Layouts.grow(Layouts.column(
                12,
                new SalePanel(model, overlay).card(),
                figures(),
                Layouts.grow(Layouts.across(chart(requests()), Layouts.width(SIDE_WIDTH, funnel()))),
                Layouts.grow(Layouts.across(
                        Ui.shownWhen(model.sizes().isNull(), Layouts.across(chart(latency()), chart(stock()))),
                        Ui.shownWhen(model.sizes().isNotNull(), sizes()),
                        Layouts.width(SIDE_WIDTH, nodes())))));
        BooleanBinding none = model.picker().id().isEmpty();
        Node nothing = Placeholder.of(
                workspace.sales(),
                this::refresh,
                Placeholder.empty(
                        Feather.ACTIVITY,
                        tr("Nothing to watch yet"),
                        tr("Schedule a sale, and its figures appear here.")));
        show(
                header,
                Ui.notice(Tone.WARNING, model.warning()),
                Ui.notice(
                        Tone.ACCENT,
                        model.simulator()
                                .activity()
                                .map(now -> now.saleId().isEmpty() ? tr("The crowd is gathering…") : "")),
                Ui.shownWhen(none.not(), dashboard),
                Ui.shownWhen(none, Layouts.grow(Layouts.card(Layouts.grow(nothing)))));
    }

    private HBox figures() {
        ObservableValue<LiveFrame> frame = model.frame();
        VBox books = Layouts.figure("books", tr("Books"), frame.map(now -> Messages.label(now.books())));
        frame.subscribe(now -> (now == null ? Tone.NEUTRAL : tone(now.books())).on(books));
        return Layouts.across(
                rate(
                        "qps",
                        tr("Requests a second"),
                        tr("Peak requests a second"),
                        rates -> Formats.count(Math.round(rates.requests()))),
                rate(
                        "order-rate",
                        tr("Orders a second"),
                        tr("Peak orders a second"),
                        rates -> Formats.count(Math.round(rates.orders()))),
                rate("p99", tr("Latency, p99"), tr("Latency, p99 overall"), rates -> Formats.millis(rates.p99Millis())),
                Layouts.card(Layouts.figure(
                        "queue-lag", tr("Queue lag"), frame.map(now -> Formats.millis((double) now.queueLagMillis())))),
                Layouts.card(books));
    }

    private VBox rate(String id, String live, String replayed, Function<LiveViewModel.Rates, String> text) {
        ObservableValue<String> caption =
                model.range().map(range -> range == LiveViewModel.Range.RECENT ? live : replayed);
        return Layouts.card(Layouts.figure(id, caption, model.rates().map(text)));
    }

    private static Tone tone(BooksState books) {
        return switch (books) {
            case BALANCED -> Tone.SUCCESS;
            case UNCHECKED -> Tone.NEUTRAL;
            case UNBALANCED -> Tone.DANGER;
        };
    }

    private static TimeChart<Sample> requests() {
        return overTime(tr("Requests a second"))
                .line(tr("Other answers"), Tone.ACCENT, at -> at.perSecond(count -> count.ok() + count.repeated()))
                .line(tr("Sold out"), Tone.SPECIAL, at -> at.perSecond(Outcomes::soldOut))
                .line(tr("Won"), Tone.SUCCESS, at -> at.perSecond(Outcomes::won))
                .line(tr("Refused"), Tone.NEUTRAL, at -> at.perSecond(count -> count.refused() + count.invalid()))
                .line(tr("Limited"), Tone.WARNING, at -> at.perSecond(Outcomes::limited))
                .line(tr("Errors"), Tone.DANGER, at -> at.perSecond(count -> count.unavailable() + count.failed()));
    }

    private static TimeChart<Sample> latency() {
        return overTime(tr("Latency, ms"))
                .line("p99", Tone.SPECIAL, at -> at.latency().p99Millis())
                .line("p50", Tone.ACCENT, at -> at.latency().p50Millis());
    }

    private static TimeChart<Sample> stock() {
        return overTime(tr("Stock"))
                .line(tr("Available"), Tone.NEUTRAL, at -> at.units(StockLevels::available))
                .line(tr("Held"), Tone.ACCENT, at -> at.units(StockLevels::held))
                .line(tr("Paid"), Tone.SUCCESS, at -> at.units(StockLevels::paid));
    }

    private static TimeChart<Sample> overTime(String title) {
        return new TimeChart<>(
                title, Sample::second, second -> Formats.pattern("HH:mm:ss", Instant.ofEpochSecond(second)));
    }

    private VBox chart(TimeChart<Sample> chart) {
        model.samples().subscribe(chart::show);
        return chart.card();
    }

    private VBox sizes() {
        VBox grid = Layouts.rebuilt(
                0,
                model.sizes(),
                counts -> List.of(SaleGrid.of(counts, count -> SaleGrid.Place.of(count.sale()), LiveView::size)));
        return side(Layouts.heading(tr("Units left")), grid, 120);
    }

    private static Node size(SaleCount count) {
        Sale sale = count.sale();
        Label left = Ui.id(
                "left-" + sale.sku(),
                Ui.badge(
                        Formats.count(count.available()) + " / " + Formats.count(sale.stock()), Tone.of(sale.state())));
        String detail = tr(
                "%s: %s. %s paid, %s held, %s waiting",
                String.valueOf(sale.option()),
                Messages.label(sale.state()),
                Formats.count(count.paid()),
                Formats.count(count.held()),
                Formats.count(count.waiting()));
        left.setTooltip(new Tooltip(detail));
        left.setAccessibleHelp(detail);
        return Ui.rigid(left);
    }

    private VBox funnel() {
        VBox steps = Layouts.rebuilt(13, model.frame().map(LiveFrame::funnel), funnel -> {
            double most =
                    (double) LongStream.of(1, funnel.captchas(), funnel.paths(), funnel.attempts(), funnel.orders())
                            .max()
                            .orElseThrow();
            return List.of(
                    step(tr("Captchas"), funnel.captchas(), most, Tone.SPECIAL),
                    step(tr("Purchase paths"), funnel.paths(), most, Tone.SPECIAL),
                    step(tr("Buy calls"), funnel.attempts(), most, Tone.SPECIAL),
                    step(tr("Orders"), funnel.orders(), most, Tone.ACCENT),
                    step(tr("Paid"), funnel.paid(), most, Tone.SUCCESS));
        });
        return side(Layouts.heading(tr("Funnel")), steps, 200);
    }

    private static Node step(String name, long count, double most, Tone tone) {
        return Layouts.column(4, Layouts.fact(name, Formats.count(count)), Meter.of(8, tone, count / most));
    }

    private VBox nodes() {
        ObservableValue<List<NodeStatus>> nodes =
                model.workspace().connection().status().map(Status::nodes);
        VBox list = Layouts.rebuilt(
                12,
                nodes,
                all -> all.stream()
                        .sorted(Comparator.comparing(NodeStatus::id))
                        .map(LiveView::node)
                        .toList());
        return side(
                Layouts.heading(tr("Nodes"), Ui.label(nodes.map(all -> Formats.count(all.size())), "strong")),
                list,
                120);
    }

    private static Node node(NodeStatus node) {
        boolean healthy = node.relayHealthy() && !Boolean.FALSE.equals(node.workerHealthy());
        return Layouts.column(
                4,
                Layouts.row(
                        Ui.label(node.id(), "caption"),
                        Layouts.spacer(),
                        Ui.badge(healthy ? tr("Healthy") : tr("Stalled"), healthy ? Tone.SUCCESS : Tone.DANGER)),
                Layouts.fact(tr("CPU"), Formats.percent(node.cpuUse())),
                Meter.of(6, Tone.ACCENT, node.cpuUse()),
                Layouts.fact(
                        tr("Memory"),
                        Formats.count(node.heapUsedBytes() >> 20) + " / " + Formats.count(node.heapMaxBytes() >> 20)
                                + " MB"),
                Meter.of(6, Tone.ACCENT, (double) node.heapUsedBytes() / node.heapMaxBytes()));
    }

    private static VBox side(Node heading, Node content, double height) {
        ScrollPane pane = Layouts.grow(Layouts.scrolling(content));
        pane.setPrefHeight(height);
        return Layouts.card(heading, pane);
    }

    @Override
    public void refresh() {
        model.show();
    }

    @Override
    public void tick(long second) {
        model.tick(second);
    }

    @Override
    public void leave() {
        model.hide();
    }
}
