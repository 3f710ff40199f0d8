package io.seckill.console.live;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.payments.RefundForms;
import io.seckill.console.session.Connection;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.session.SalePicker;
import io.seckill.console.session.Workspace;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Loadable;
import io.seckill.model.draw.Draw;
import io.seckill.model.live.Health;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.Outcomes;
import io.seckill.model.live.Series;
import io.seckill.model.order.GateLoss;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleCount;
import io.seckill.model.sale.SaleState;
import io.seckill.model.simulation.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

public final class LiveViewModel {
    static final int WINDOW_SECONDS = 120;
    private static final int REPLAY_POINTS = 240;
    private static final int POLL_SECONDS = 5;
    private static final int STALE_SECONDS = 5;

    enum Range {
        RECENT,
        WHOLE_SALE
    }

    /** What the countdown counts to. */
    record Countdown(String caption, String time) {}

    /** The rates of the latest second or, in a replay, the highest of the sale. */
    record Rates(double requests, double orders, double p99Millis) {}

    private final Workspace workspace;
    private final Simulator simulator;
    private final SalePicker picker;
    private final Loadable<SaleGroup> group;
    private final ObservableValue<Sale> sale;
    private final Loadable<List<SaleCount>> sizes;
    private final Loadable<Draw> draw;
    private final Loadable<List<GateLoss>> losses;
    private final Loadable<Series> series;
    private final NavigableMap<Long, Sample> recent = new TreeMap<>();
    private final ObjectProperty<Range> range = new SimpleObjectProperty<>(Range.RECENT);
    private final ReadOnlyObjectWrapper<LiveFrame> frame = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<List<Sample>> samples = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<Rates> rates = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Countdown> countdown = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper warning = new ReadOnlyStringWrapper("");
    private final ObservableValue<String> rehearsalId;
    private @Nullable LiveFeed feed;
    private boolean onShow;
    private int silentSeconds;

    public LiveViewModel(Workspace workspace, Simulator simulator) {
        this.workspace = workspace;
        this.simulator = simulator;
        group = new Loadable<>(workspace.connection());
        sale = group.value().map(SaleGroup::lead);
        sizes = new Loadable<>(workspace.connection());
        draw = new Loadable<>(workspace.connection());
        losses = new Loadable<>(workspace.connection());
        series = new Loadable<>(workspace.connection());
        rehearsalId = simulator.activity().map(Simulator.Activity::saleId).orElse("");
        picker = new SalePicker(workspace, this::offer);

        rehearsalId.subscribe((before, id) ->
                picker.choose(onShow && !id.isEmpty() ? id : picker.id().get()));
        range.subscribe((before, after) -> loadSeries());
        series.onValue(stored -> plot());
        group.onValue(next -> count());
        sizes.onValue(counts -> group.get()
                .ifPresent(article -> group.set(new SaleGroup(
                        article.id(),
                        article.title(),
                        counts.stream().map(SaleCount::sale).toList()))));
        picker.id().subscribe(id -> watch());
    }

    private List<SalePicker.Pick> offer(SaleBook book) {
        Stream<SalePicker.Pick> rehearsal = Stream.of(rehearsalId.getValue())
                .filter(id -> !id.isEmpty())
                .map(id -> new SalePicker.Pick(id, tr("Simulated crowd")));
        return Stream.concat(
                        rehearsal,
                        book.groups().stream()
                                .filter(one -> one.has(size -> size.state() != SaleState.DRAFT))
                                .map(SalePicker.Pick::of))
                .toList();
    }

    void show() {
        onShow = true;
        workspace.reloadSales();
        follow();
    }

    void hide() {
        onShow = false;
        follow();
    }

    void tick(long second) {
        count();
        if (feed != null && ++silentSeconds >= STALE_SECONDS) {
            boolean online = workspace.connection().state().get() == Connection.State.ONLINE;
            warning.set(online ? tr("No live figures are arriving, so these are stale. Reconnecting…") : "");
        }
        if (second % POLL_SECONDS == 0 && feed == null) {
            workspace.pollSales();
        } else if (second % POLL_SECONDS == 0) {
            reloadSale();
            if (range.get() == Range.WHOLE_SALE && !series.loading().get()) {
                loadSeries();
            }
        }
    }

    void sendCrowd() {
        simulator.start(List.of("--demo", "--linger", "20"), last -> {
            if (last instanceof Progress.Failed failed) {
                workspace.dialogs().complain(new Failure(failed.message(), null, false));
            }
        });
    }

    void command(Consumer<SaleCommands> command) {
        group.get().ifPresent(shown -> SaleCommands.give(workspace, shown, command, this::reloadSale));
    }

    void refundAll() {
        group.get()
                .ifPresent(shown -> RefundForms.ofSales(
                        workspace, shown.sales().stream().map(Sale::id).toList(), this::reloadSale));
    }

    boolean canEnd(Sale shown) {
        return shown.state() == SaleState.ENDED ? waitlistIsOpen(shown) : shown.state() != SaleState.DRAWING;
    }

    static boolean awaitsOutsideValue(Draw draw) {
        return draw.outsideSource() != null && draw.listHash() != null && draw.outsideValue() == null;
    }

    private boolean waitlistIsOpen(Sale shown) {
        return shown.waitlistEndsAt() != null
                && shown.waitlistEndsAt().isAfter(workspace.connection().now());
    }

    private void watch() {
        Optional<SaleGroup> known = workspace.saleBook().group(picker.id().get());
        recent.clear();
        frame.set(null);
        draw.set(null);
        losses.set(null);
        series.set(null);
        sizes.set(null);
        group.set(known.orElse(null));
        range.set(
                known.filter(past -> past.lead().state() == SaleState.ENDED).isPresent()
                        ? Range.WHOLE_SALE
                        : Range.RECENT);
        plot();
        follow();
    }

    private void follow() {
        if (feed != null) {
            feed.close();
            feed = null;
        }
        recent.clear();
        silentSeconds = 0;
        warning.set("");
        if (onShow && !picker.id().get().isEmpty()) {

            feed = new LiveFeed(workspace.connection(), picker.id().get(), this::receive);
            reloadSale();
            loadSeries();
        }
    }

    private void receive(LiveFrame next) {
        silentSeconds = 0;
        frame.set(next);
        recent.put(next.at().getEpochSecond(), Sample.of(next));
        List<Health.Service> unreachable = Ailments.unreachable(next.down(), next.troubles());
        warning.set(
                unreachable.isEmpty()
                        ? Ailments.notOnEveryScreen(next.troubles())
                        : tr("The server cannot reach %s, so some figures are stale.", Messages.labels(unreachable)));
        // An article's frames have no state, and no figures for each size.
        if (next.state() == null) {
            reloadGroup();
        } else if (lead().filter(shown -> shown.state() != next.state()).isPresent()) {
            reloadSale();
        }
        plot();
    }

    private void reloadSale() {
        reloadGroup();
        String id = lead().map(Sale::id).orElse(picker.id().get());
        losses.poll(() -> workspace.client().live().losses(id));
        if (lead().filter(shown -> shown.allocation() == Allocation.DRAW).isPresent()) {
            draw.poll(() -> workspace.client().sales().draw(id));
        }
    }

    private void reloadGroup() {
        String id = picker.id().get();
        group.get()
                .filter(SaleGroup::isArticle)
                .ifPresentOrElse(
                        article -> sizes.poll(() ->
                                workspace.client().sales().counts(article.lead().id())),
                        () -> group.poll(
                                () -> SaleGroup.of(workspace.client().sales().get(id))));
    }

    private Optional<Sale> lead() {
        return group.get().map(SaleGroup::lead);
    }

    private void loadSeries() {
        String id = picker.id().get();
        Instant from =
                range.get() == Range.RECENT ? workspace.connection().now().minusSeconds(WINDOW_SECONDS) : null;
        if (feed != null) {
            series.load(() -> workspace.client().live().series(id, from, null, REPLAY_POINTS));
        }
    }

    private void plot() {
        List<Sample> stored = series.get().map(Sample::of).orElse(List.of());
        if (range.get() == Range.RECENT) {
            // The stored series fills in what happened before the stream began.
            long streamStart = recent.isEmpty() ? Long.MAX_VALUE : recent.firstKey();
            stored.stream()
                    .filter(old -> old.stepSeconds() == 1 && old.second() < streamStart)
                    .forEach(old -> recent.put(old.second(), old));
            // It ends with the last request, and the line must drop there rather than slope down to now.
            if (!stored.isEmpty()
                    && stored.getLast().stepSeconds() == 1
                    && stored.getLast().second() + 1 < streamStart) {
                Sample idle = stored.getLast().idleAt(stored.getLast().second() + 1);
                recent.put(idle.second(), idle);
            }
        }
        recent.headMap(workspace.connection().now().getEpochSecond() - WINDOW_SECONDS)
                .clear();
        samples.set(range.get() == Range.RECENT ? List.copyOf(recent.values()) : stored);
        rates.set(
                range.get() == Range.RECENT
                        ? latestRates()
                        : series.get().map(whole -> peakRates(stored, whole)).orElse(null));
    }

    private @Nullable Rates latestRates() {
        LiveFrame last = frame.get();
        return last == null
                ? null
                : new Rates(
                        (double) last.requests().total(),
                        (double) last.requests().won(),
                        last.latency().p99Millis());
    }

    private static Rates peakRates(List<Sample> stored, Series whole) {
        return new Rates(
                stored.stream()
                        .mapToDouble(point -> point.perSecond(Outcomes::total))
                        .max()
                        .orElse(0),
                stored.stream()
                        .mapToDouble(point -> point.perSecond(Outcomes::won))
                        .max()
                        .orElse(0),
                whole.latency().p99Millis());
    }

    private void count() {
        countdown.set(lead().map(this::countdownOf).orElse(null));
    }

    private Countdown countdownOf(Sale shown) {
        Instant now = workspace.connection().now();
        if (shown.state() == SaleState.ENDED || shown.state() == SaleState.DRAWING) {
            return waitlistIsOpen(shown)
                    ? new Countdown(
                            tr("Waitlist closes in"), Formats.countdown(Duration.between(now, shown.waitlistEndsAt())))
                    : new Countdown(tr("Ran on"), Formats.pattern(tr("d MMM"), shown.startsAt()));
        }
        if (shown.lobbyOpensAt() != null && now.isBefore(shown.lobbyOpensAt())) {
            return new Countdown(tr("Lobby opens in"), Formats.countdown(Duration.between(now, shown.lobbyOpensAt())));
        }
        return now.isBefore(shown.startsAt())
                ? new Countdown(tr("Opens in"), Formats.countdown(Duration.between(now, shown.startsAt())))
                : new Countdown(tr("Ends in"), Formats.countdown(Duration.between(now, shown.endsAt())));
    }

    Workspace workspace() {
        return workspace;
    }

    Simulator simulator() {
        return simulator;
    }

    SalePicker picker() {
        return picker;
    }

    ReadOnlyObjectProperty<SaleGroup> group() {
        return group.value();
    }

    /** For an article, the size that stands for it. */
    ObservableValue<Sale> sale() {
        return sale;
    }

    /** Null unless an article is on show. */
    ReadOnlyObjectProperty<List<SaleCount>> sizes() {
        return sizes.value();
    }

    ReadOnlyObjectProperty<Draw> draw() {
        return draw.value();
    }

    /** Empty unless Redis has lost the sale's gate. */
    ObservableValue<String> losses() {
        return losses.value().map(Ailments::ofLosses).orElse("");
    }

    ObjectProperty<Range> range() {
        return range;
    }

    ReadOnlyObjectProperty<LiveFrame> frame() {
        return frame.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<List<Sample>> samples() {
        return samples.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Rates> rates() {
        return rates.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Countdown> countdown() {
        return countdown.getReadOnlyProperty();
    }

    ReadOnlyStringProperty warning() {
        return warning.getReadOnlyProperty();
    }
}
