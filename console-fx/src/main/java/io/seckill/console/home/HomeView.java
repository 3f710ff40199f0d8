package io.seckill.console.home;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Destination;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.sale.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class HomeView implements Screen {
    private final HomeViewModel model;
    private final VBox root;

    public HomeView(HomeViewModel model) {
        this.model = model;
        Loadable<HomeViewModel.Agenda> agenda = model.agenda();
        VBox tasks = Layouts.column(
                12,
                Ui.notice(Tone.DANGER, agenda.failure().map(failure -> failure.unreachable() ? "" : failure.message())),
                Ui.shownWhen(
                        agenda.value().map(read -> !read.steps().isEmpty()),
                        Layouts.rebuilt(
                                0, agenda.value().map(HomeViewModel.Agenda::steps), steps -> List.of(steps(steps)))),
                Layouts.card(Layouts.heading(tr("Needs you now")), Layouts.rebuilt(0, model.needs(), this::needs)));
        VBox sales = Layouts.column(
                12,
                drops("live-now", tr("Live now"), tr("No sale is running."), HomeViewModel::isLive, Destination.LIVE),
                drops(
                        "up-next",
                        tr("Up next"),
                        tr("No sale is scheduled."),
                        HomeViewModel::isNext,
                        Destination.PREFLIGHT));
        root = Ui.id(
                "home",
                Layouts.page(
                        Layouts.header(tr("Home"), tr("What is live, what is next, and what needs you")),
                        Layouts.grow(Layouts.across(Layouts.scrolling(tasks), sales))));
    }

    private Node steps(List<Task> steps) {
        long done = steps.stream().filter(step -> step.tone() == Tone.SUCCESS).count();
        return Layouts.card(
                Layouts.heading(
                        tr("Steps to your first sale"),
                        Ui.id("steps-done", Ui.label(tr("%s of %s done", done, steps.size()), "caption"))),
                Layouts.facts(steps.stream()
                        .map(step -> task(step, step.tone() == Tone.SUCCESS ? Feather.CHECK : Feather.ARROW_RIGHT))
                        .toArray(Node[]::new)));
    }

    private List<Node> needs(List<Task> tasks) {
        return List.of(
                tasks.isEmpty()
                        ? Ui.note(model.agenda()
                                .value()
                                .map(_ -> tr("Nothing needs you at the moment."))
                                .orElse(tr("Loading…")))
                        : Layouts.facts(tasks.stream()
                                .map(task ->
                                        task(task, task.tone() == Tone.ACCENT ? Feather.TRUCK : Feather.ALERT_TRIANGLE))
                                .toArray(Node[]::new)));
    }

    private Node task(Task task, Ikon icon) {
        Button go =
                Ui.button(task.id(), task.verb(), null, () -> model.workspace().open(task.destination(), task.place()));
        go.setAccessibleText(task.verb() + ": " + task.title());
        HBox row = Layouts.row(
                task.tone().on(Ui.styled(new StackPane(new FontIcon(icon)), "disc")),
                Layouts.grow(Layouts.column(
                        1,
                        Ui.wrapped(Ui.label(task.title(), "strong")),
                        Ui.wrapped(Ui.label(task.detail(), "caption")))),
                go);
        row.setSpacing(12);
        return row;
    }

    private VBox drops(String id, String title, String none, Predicate<SaleGroup> fits, Destination destination) {
        Consumer<SaleGroup> open = drop -> model.workspace().open(destination, drop.id());
        Table<SaleGroup> table = new Table<SaleGroup>(id, title, SaleGroup::id)
                .node(
                        "",
                        58,
                        drop -> Thumbnail.of(
                                36,
                                model.workspace().client().server(),
                                drop.lead().pictureUrl()))
                .twoLines(tr("noun|Sale"), Table.FLEXIBLE, SaleGroup::title, HomeView::units)
                .node(destination == Destination.LIVE ? tr("Ends in") : tr("Starts in"), 120, this::countdown)
                .badge(
                        "",
                        96,
                        drop -> Messages.label(drop.lead().state()),
                        drop -> Tone.of(drop.lead().state()))
                .onOpen(open);
        model.drops().subscribe(all -> table.show(all.stream().filter(fits).toList()));
        VBox card = table.card(
                Placeholder.of(model.workspace().sales(), model::refresh, Ui.note(none)),
                Ui.label(title, "panel-title"),
                Layouts.spacer(),
                table.action("open-" + id, Messages.label(destination), Feather.ARROW_RIGHT, _ -> true, open));
        card.setPrefHeight(1);
        return card;
    }

    private static String units(SaleGroup drop) {
        return HomeViewModel.isNext(drop)
                ? Formats.dateTime(drop.lead().startsAt())
                : tr(
                        "%s of %s left",
                        Formats.count(
                                drop.sales().stream().mapToLong(Sale::remaining).sum()),
                        Formats.count(
                                drop.sales().stream().mapToLong(Sale::stock).sum()));
    }

    private Node countdown(SaleGroup drop) {
        Instant moment = HomeViewModel.isNext(drop)
                ? drop.lead().startsAt()
                : drop.lead().endsAt();
        return Ui.label(model.now()
                .map(now -> now.isAfter(moment) ? Formats.NONE : Formats.countdown(Duration.between(now, moment))));
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public void refresh() {
        model.refresh();
    }

    @Override
    public void tick(long second) {
        model.tick(second);
    }
}
