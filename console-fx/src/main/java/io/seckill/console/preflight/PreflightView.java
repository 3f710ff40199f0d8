package io.seckill.console.preflight;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.SaleScreen;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.SaleState;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class PreflightView extends SaleScreen {
    private final PreflightViewModel model;

    public PreflightView(PreflightViewModel model) {
        super(model.picker());
        this.model = model;
        HBox header = Layouts.header(
                tr("Preflight"),
                tr("Everything a sale needs, checked before it opens"),
                Pickers.sale(model.picker()),
                Ui.iconButton("expect-crowd", tr("Shoppers you expect"), Feather.USERS, model::expectCrowd),
                Ui.button("check-again", tr("Check again"), Feather.REFRESH_CW, model::refresh));
        ScrollPane list = Layouts.grow(Layouts.scrolling(Layouts.rebuilt(
                0, model.checks(), checks -> checks.stream().map(this::row).toList())));
        VBox report = Layouts.grow(
                Layouts.column(12, verdict(), Layouts.grow(Ui.styled(Layouts.column(0, list), "panel", "flush"))));
        Node nothing = Placeholder.of(
                model.facts(),
                model::refresh,
                Placeholder.empty(
                        Feather.CHECK_SQUARE, tr("No sale is coming"), tr("Schedule a sale, then check it here.")));
        show(
                header,
                Placeholder.staleNotice(model.facts()),
                Ui.shownWhen(model.checks().isNotNull(), report),
                Ui.shownWhen(model.checks().isNull(), Layouts.grow(Layouts.card(Layouts.grow(nothing)))));
    }

    private VBox verdict() {
        ObservableValue<Boolean> scheduled =
                model.facts().value().map(read -> read.sale().state() != SaleState.DRAFT);
        HBox actions = Layouts.row(
                Ui.enabledWhen(
                        scheduled,
                        Ui.button("preload", tr("Preload"), Feather.DOWNLOAD_CLOUD, () -> model.fix(Fix.PRELOAD))),
                Ui.enabledWhen(
                        model.simulator().activity().isNull(),
                        Ui.button(
                                "rehearse",
                                tr("Rehearse"),
                                Feather.USERS,
                                () -> model.fix(Fix.REHEARSE),
                                Styles.ACCENT)));
        HBox line = Layouts.row(
                Layouts.rebuilt(0, model.checks(), checks -> List.of(summary(checks))),
                Layouts.spacer(),
                Ui.shownWhen(model.timing().isNotEmpty(), Layouts.figure("opens-in", tr("Opens in"), model.timing())),
                Ui.shownIf(model.workspace().mayRun(), actions));
        line.setSpacing(20);
        return Layouts.card(line);
    }

    private static Node summary(List<Check> checks) {
        Finding.Result overall = PreflightViewModel.overall(checks);
        String title = switch (overall) {
            case READY -> tr("Ready to sell");
            case ATTENTION -> tr("The sale can run, but look at the marked points");
            case BLOCKED -> tr("Not ready");
        };
        long passed = checks.stream()
                .filter(check -> check.result() == Finding.Result.READY)
                .count();
        HBox summary = Layouts.row(
                Ui.styled(mark(overall), "large"),
                Layouts.column(
                        2,
                        Ui.label(title, "hero-title"),
                        Ui.label(tr("%s of %s checks pass", passed, checks.size()), Styles.TEXT_MUTED)));
        summary.setSpacing(14);
        return summary;
    }

    private Node row(Check check) {
        Label detail = Layouts.grow(Ui.note(check.detail()));
        detail.setMaxWidth(Double.MAX_VALUE);
        return Ui.styled(
                Layouts.row(
                        mark(check.result()),
                        Layouts.width(160, Ui.label(check.title(), "strong")),
                        detail,
                        fix(check),
                        Ui.id("check-" + check.id(), Ui.badge(Messages.label(check.result()), tone(check.result())))),
                "check");
    }

    private Node fix(Check check) {
        Fix fix = check.fix();
        return fix == null || !model.workspace().mayRun()
                ? Ui.shownIf(false, new Region())
                : Ui.rigid(
                        Ui.button("fix-" + check.id(), Messages.label(fix), null, () -> model.fix(fix), Styles.SMALL));
    }

    private static StackPane mark(Finding.Result result) {
        Ikon icon = switch (result) {
            case READY -> Feather.CHECK;
            case ATTENTION -> Feather.ALERT_TRIANGLE;
            case BLOCKED -> Feather.X;
        };
        return tone(result).on(Ui.styled(new StackPane(new FontIcon(icon)), "disc"));
    }

    private static Tone tone(Finding.Result result) {
        return switch (result) {
            case READY -> Tone.SUCCESS;
            case ATTENTION -> Tone.WARNING;
            case BLOCKED -> Tone.DANGER;
        };
    }

    @Override
    public void refresh() {
        model.refresh();
    }

    @Override
    public void tick(long second) {
        model.count();
    }
}
