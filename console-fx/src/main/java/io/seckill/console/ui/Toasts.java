package io.seckill.console.ui;

import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Passing messages, which take no clicks. */
final class Toasts {
    private static final int MOST = 3;

    private final VBox root = Ui.styled(Layouts.column(8), "toasts");

    Toasts() {
        root.setMouseTransparent(true);
    }

    Node root() {
        return root;
    }

    void show(String message, Tone tone, Ikon icon, int seconds) {
        Label toast = tone.on(Ui.wrapped(Ui.label(message, "toast")));
        toast.setGraphic(new FontIcon(icon));
        if (root.getChildren().size() == MOST) {
            root.getChildren().remove(0);
        }
        root.getChildren().add(toast);
        PauseTransition stay = new PauseTransition(javafx.util.Duration.seconds(seconds));
        stay.setOnFinished(event -> root.getChildren().remove(toast));
        stay.play();
    }
}
