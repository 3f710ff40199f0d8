package io.seckill.console.customers;

import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Ui;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The parts of a narrow pane of details. */
public final class Facts {

    private Facts() {}

    /** A value that can be selected and copied, beneath its name so that a long id shows whole. Nothing if it is empty. */
    public static Node copyable(String name, @Nullable String value) {
        TextField text = Ui.styled(new TextField(value), "plain");
        text.setStyle("-fx-alignment: center-left");
        text.setEditable(false);
        text.setAccessibleText(name);
        return Ui.shownIf(value != null && !value.isEmpty(), Layouts.column(0, Ui.label(name, "caption"), text));
    }

    public static Node optional(String name, @Nullable String value) {
        return Ui.shownIf(value != null, Layouts.fact(name, Formats.orNone(value)));
    }

    /** Nothing if it has no lines. */
    public static Node section(String title, Stream<? extends Node> lines) {
        List<? extends Node> content = lines.toList();
        VBox section = Layouts.column(6, new Separator(), Ui.label(title, "panel-title"));
        section.getChildren().addAll(content);
        return Ui.shownIf(!content.isEmpty(), section);
    }
}
