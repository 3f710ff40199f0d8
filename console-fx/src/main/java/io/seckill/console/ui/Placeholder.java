package io.seckill.console.ui;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Loadable;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What stands where there is nothing to show: yet, at all, or because of a failure. */
public final class Placeholder {
    private Placeholder() {}

    public static VBox empty(Ikon icon, String title, String advice, Node... actions) {
        VBox box = Ui.styled(
                Layouts.column(
                        8,
                        Ui.styled(new StackPane(new FontIcon(icon)), "placeholder-icon"),
                        Ui.label(title, "panel-title"),
                        Ui.note(advice)),
                "empty-state");
        box.getChildren().addAll(actions);
        return box;
    }

    /** Shows the wait or the failure while {@code source} has one, and otherwise {@code empty}. */
    public static StackPane of(Loadable<?> source, Runnable retry, Node empty) {
        StackPane pane = new StackPane();
        Runnable update = () -> {
            Failure failure = source.failure().get();
            if (failure != null) {
                pane.getChildren()
                        .setAll(empty(
                                Feather.CLOUD_OFF,
                                tr("This could not be loaded"),
                                failure.message(),
                                Ui.button("retry", tr("Try again"), Feather.REFRESH_CW, retry)));
            } else if (source.loading().get() && source.get().isEmpty()) {
                pane.getChildren().setAll(Ui.label(tr("Loading…"), Styles.TEXT_MUTED));
            } else if (!pane.getChildren().contains(empty)) {
                pane.getChildren().setAll(empty);
            }
        };
        source.failure().subscribe(failure -> update.run());
        source.loading().subscribe(loading -> update.run());
        return pane;
    }

    /** The content that is built from the source's value, and before there is one the wait or the failure. */
    public static <T> StackPane until(Loadable<T> source, Runnable retry, Function<T, List<? extends Node>> content) {
        return until(source, retry, new Region(), content);
    }

    public static <T> StackPane until(
            Loadable<T> source, Runnable retry, Node empty, Function<T, List<? extends Node>> content) {
        return new StackPane(
                Ui.shownWhen(source.value().isNull(), Layouts.card(Layouts.grow(of(source, retry, empty)))),
                Ui.shownWhen(
                        source.value().isNotNull(), Layouts.scrolling(Layouts.rebuilt(12, source.value(), content))));
    }

    /** A line for a refresh that failed while older content is still on show. A lost server has the window's banner. */
    public static Label staleNotice(Loadable<?> source) {
        return Ui.notice(
                Tone.DANGER,
                source.failure()
                        .map(failure -> failure.unreachable() || source.get().isEmpty() ? "" : failure.message()));
    }
}
