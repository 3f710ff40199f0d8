package io.seckill.console.live;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.session.Destination;
import io.seckill.console.session.SaleGrid;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Meter;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.StockLevels;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.net.URI;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The top of Live: the sale, its countdown, its commands and where its units are. */
final class SalePanel {
    private record Level(String id, String name, Tone tone, ToLongFunction<StockLevels> units) {}

    private final LiveViewModel model;
    private final Overlay overlay;

    SalePanel(LiveViewModel model, Overlay overlay) {
        this.model = model;
        this.overlay = overlay;
    }

    VBox card() {
        ObservableValue<Sale> sale = model.sale();
        Label state = Ui.id("state", Ui.badge("", Tone.NEUTRAL));
        sale.subscribe(shown -> {
            if (shown != null) {
                Tone.of(shown.state()).on(state).setText(Messages.label(shown.state()));
            }
        });
        VBox name = Layouts.column(
                2,
                Layouts.row(
                        Ui.label(
                                model.group()
                                        .map(shown -> shown.lead().rehearsal() ? tr("Simulated crowd") : shown.title()),
                                "hero-title"),
                        state),
                Ui.label(model.group().map(SalePanel::terms), Styles.TEXT_MUTED));
        name.setMinWidth(0);
        VBox clock = Ui.rigid(Layouts.column(
                0,
                Ui.label(model.countdown().map(LiveViewModel.Countdown::caption), "caption"),
                Ui.id("countdown", Ui.label(model.countdown().map(LiveViewModel.Countdown::time), "figure"))));
        clock.setAlignment(Pos.CENTER_RIGHT);
        URI server = model.workspace().client().server();
        HBox top = Layouts.row(
                Layouts.rebuilt(
                        0,
                        sale.map(shown -> Optional.ofNullable(shown.pictureUrl())),
                        url -> List.of(Thumbnail.of(46, server, url.orElse(null)))),
                name,
                Layouts.spacer(),
                clock,
                Ui.shownWhen(sale.map(shown -> model.workspace().mayRun() && !shown.rehearsal()), commands()));
        top.setSpacing(14);
        return Layouts.card(
                top,
                stock(),
                line(),
                Ui.id("losses", Ui.notice(Tone.DANGER, model.losses())),
                Ui.id("draw", Ui.note(model.draw().map(SalePanel::describe))));
    }

    private HBox commands() {

        Set<SaleState> selling = EnumSet.of(SaleState.SCHEDULED, SaleState.LOBBY, SaleState.OPEN, SaleState.SOLD_OUT);
        ObservableValue<Boolean> unfinished = model.sale().map(model::canEnd);
        return Layouts.row(
                Ui.shownWhen(
                        model.draw().map(LiveViewModel::awaitsOutsideValue),
                        command(
                                "outside-value",
                                tr("Enter the outside value"),
                                Feather.HASH,
                                SaleCommands::giveOutsideValue,
                                Styles.ACCENT)),
                Ui.shownWhen(
                        model.group().map(shown -> shown.has(sale -> selling.contains(sale.state()))),
                        command("pause", tr("Pause"), Feather.PAUSE, SaleCommands::pause)),
                Ui.shownWhen(
                        model.group().map(shown -> shown.has(sale -> sale.state() == SaleState.PAUSED)),
                        command("resume", tr("Resume"), Feather.PLAY, SaleCommands::resume, Styles.SUCCESS)),
                Ui.shownWhen(
                        model.sale().map(sale -> selling.contains(sale.state()) || sale.state() == SaleState.PAUSED),
                        Ui.button(
                                "correct",
                                tr("Edit"),
                                Feather.EDIT_2,
                                () -> model.workspace()
                                        .open(
                                                Destination.SCHEDULE,
                                                model.picker().id().get()))),
                Ui.shownWhen(
                        unfinished,
                        command("restock", tr("Restock"), Feather.PLUS_CIRCLE, commands -> show(commands.restock()))),
                Ui.shownWhen(
                        model.frame()
                                .map(LiveFrame::stock)
                                .flatMap(stock -> model.group()
                                        .map(shown -> stock.paid() > 0
                                                && !shown.has(sale ->
                                                        sale.state() != SaleState.ENDED || model.canEnd(sale)))),
                        Ui.button("refund-all", tr("Refund all…"), Feather.CORNER_UP_LEFT, model::refundAll)),
                Ui.shownWhen(
                        unfinished,
                        command(
                                "end",
                                tr("End"),
                                Feather.STOP_CIRCLE,
                                SaleCommands::end,
                                Styles.DANGER,
                                Styles.BUTTON_OUTLINED)));
    }

    private void show(Restock restock) {
        if (restock.changes().size() == 1) {
            overlay.show(restock.form());
            return;
        }
        GridPane grid = SaleGrid.of(
                restock.changes(), change -> SaleGrid.Place.of(change.count().sale()), change -> {
                    VBox cell = Layouts.width(90, Inputs.bare(change.delta()));
                    cell.getChildren()
                            .getFirst()
                            .setAccessibleText(change.delta().label() + ", "
                                    + change.count().sale().option());
                    return cell;
                });
        overlay.show(restock.form(), Math.max(480, 80 + grid.getColumnCount() * 98), grid);
    }

    private Button command(String id, String text, Ikon icon, Consumer<SaleCommands> command, String... looks) {
        return Ui.button(id, text, icon, () -> model.command(command), looks);
    }

    private VBox stock() {
        List<Level> levels = List.of(
                new Level("paid", tr("Paid"), Tone.SUCCESS, StockLevels::paid),
                new Level("held", tr("Held"), Tone.ACCENT, StockLevels::held),
                new Level("queued", tr("Queued"), Tone.WARNING, StockLevels::queued),
                new Level("available", tr("Available"), Tone.NEUTRAL, StockLevels::available),
                new Level("returned", tr("Returned"), Tone.SPECIAL, StockLevels::returned));
        ObservableValue<StockLevels> stock = model.frame().map(LiveFrame::stock);
        Meter meter = new Meter(10);
        stock.subscribe(now -> meter.show(
                now == null
                        ? List.of()
                        : levels.stream()
                                .map(level -> new Meter.Share(
                                        level.tone(),
                                        (double) level.units().applyAsLong(now) / Math.max(1, now.total())))
                                .toList()));
        HBox keys = new HBox(28);
        for (Level level : levels) {
            keys.getChildren().add(figure(level.id(), Ui.key(level.name(), level.tone()), stock, level.units()));
        }
        keys.getChildren()
                .addAll(
                        Layouts.spacer(),
                        Layouts.row(Ui.label(
                                stock.map(now -> tr("%s units in all", Formats.count(now.total()))), "caption")));
        return Layouts.column(8, meter, keys);
    }

    /** A fair start's shoppers, from the lobby to their turns. */
    private HBox line() {
        ObservableValue<LineCounts> line = model.frame().map(LiveFrame::line);
        return Ui.shownWhen(
                line.map(_ -> true),
                new HBox(
                        28,
                        figure("lobby", Ui.label(tr("Lobby"), Styles.TEXT_MUTED), line, LineCounts::lobby),
                        figure(
                                "latecomers",
                                Ui.label(tr("Latecomers"), Styles.TEXT_MUTED),
                                line,
                                LineCounts::latecomers),
                        figure("in-line", Ui.label(tr("In line"), Styles.TEXT_MUTED), line, LineCounts::waiting),
                        figure(
                                "open-turns",
                                Ui.label(tr("Yet to claim"), Styles.TEXT_MUTED),
                                line,
                                now -> now.turns() - now.claims() - now.walkAways()),
                        figure("claims", Ui.label(tr("Claimed"), Styles.TEXT_MUTED), line, LineCounts::claims),
                        figure(
                                "walk-aways",
                                Ui.label(tr("Walked away"), Styles.TEXT_MUTED),
                                line,
                                LineCounts::walkAways)));
    }

    private static <T> HBox figure(String id, Label name, ObservableValue<T> source, ToLongFunction<T> count) {
        Label number = Ui.id(
                id,
                Ui.label(
                        source.map(now -> Formats.count(count.applyAsLong(now))).orElse(Formats.NONE), "level"));
        name.setLabelFor(number);
        return Layouts.row(name, number);
    }

    private static String terms(SaleGroup group) {
        Sale sale = group.lead();
        if (sale.rehearsal()) {
            return tr("A hidden rehearsal. No real stock moves.");
        }
        return tr("%s, usually %s", group.price(Sale::priceMinor), group.price(Sale::listPriceMinor)) + " · "
                + Messages.label(sale.allocation());
    }

    private static String describe(Draw draw) {
        if (draw.entries() == null) {
            return tr("Entries are drawn at the close. Published hash of the seed: %s", draw.seedHash());
        }
        String entries = Formats.count(draw.entries());
        if (draw.drawn()) {
            return tr("%s entries were drawn. Seed: %s", entries, Formats.orNone(draw.seed()));
        }
        return LiveViewModel.awaitsOutsideValue(draw)
                ? tr("%s entries are waiting for the outside value: %s", entries, Formats.orNone(draw.outsideSource()))
                : tr("Drawing %s entries…", entries);
    }
}
