package io.seckill.console.ui;

import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A passing message in the margin that every page and dialog leaves at the window's foot, where it covers nothing. */
final class Toasts {
    /** As the style sheet's padding beneath a page. */
    private static final int MARGIN = 28;

    private final VBox root = Ui.styled(Layouts.column(2), "toasts");

    Toasts() {
        root.setMouseTransparent(true);
        root.setMaxHeight(Region.USE_PREF_SIZE);
        StackPane.setAlignment(root, Pos.BOTTOM_CENTER);
    }

    Node root() {
        return root;
    }

    /** The height by which the window's content must give way to a long message. */
    ObservableValue<Double> overflow() {
        return root.heightProperty().map(height -> Math.max(0, height.doubleValue() - MARGIN));
    }

    /** It takes the place of the last message, but good news never hides a failure. */
    void show(String message, Tone tone, Ikon icon, int seconds) {
        Label toast = tone.on(Ui.wrapped(Ui.label(message, "toast")));
        toast.setGraphic(new FontIcon(icon));
        root.getChildren()
                .removeIf(shown -> tone == Tone.DANGER || shown.getStyleClass().contains(tone.styleClass()));
        root.getChildren().add(toast);
        PauseTransition stay = new PauseTransition(javafx.util.Duration.seconds(seconds));
        stay.setOnFinished(_ -> root.getChildren().remove(toast));
        stay.play();
    }
}
