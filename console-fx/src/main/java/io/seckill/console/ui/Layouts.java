package io.seckill.console.ui;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Rows, columns, cards and pages, with the console's spacing. */
public final class Layouts {
    private static final int GAP = 12;
    private static final int WIDER_THAN_ANY_SCREEN = 10_000;

    private Layouts() {}

    public static HBox row(Node... children) {
        HBox row = new HBox(8, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    public static VBox column(double gap, Node... children) {
        return new VBox(gap, children);
    }

    /** Children side by side that share the width equally, apart from those given a {@link #width}. */
    public static HBox across(Region... children) {
        for (Region child : children) {
            if (child.getMinWidth() <= 0) {
                child.setMinWidth(0);
                // All shrink alike from here. A row measures wrapped text at no more than its preferred width.
                child.setPrefWidth(WIDER_THAN_ANY_SCREEN);
                child.setMaxWidth(Double.MAX_VALUE);
                HBox.setHgrow(child, Priority.ALWAYS);
            }
        }
        HBox row = new HBox(GAP, children);
        row.setPrefWidth(1);
        return row;
    }

    public static <R extends Region> R width(double pixels, R region) {
        region.setMinWidth(pixels);
        region.setPrefWidth(pixels);
        region.setMaxWidth(pixels);
        return region;
    }

    public static <N extends Node> N grow(N node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static Region spacer() {
        return grow(new Region());
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    public static VBox card(Node... children) {
        return Ui.styled(column(10, children), "panel");
    }

    public static HBox heading(String title, Node... extras) {
        HBox heading = row(Ui.rigid(Ui.label(title, "panel-title")), spacer());
        heading.getChildren().addAll(extras);
        return heading;
    }

    /** A name with a muted line beneath it. */
    public static VBox twoLines(String first, String second) {
        VBox lines = column(1, Ui.label(first, "strong"), Ui.shownIf(!second.isEmpty(), Ui.label(second, "caption")));
        lines.setAlignment(Pos.CENTER_LEFT);
        return lines;
    }

    /** A large figure under its caption. */
    public static VBox figure(String id, String caption, ObservableValue<String> value) {
        return figure(id, new SimpleStringProperty(caption), value);
    }

    public static VBox figure(String id, ObservableValue<String> caption, ObservableValue<String> value) {
        Label number = Ui.id(id, Ui.label(value.orElse(Formats.NONE), "figure"));
        Label name = Ui.label(caption, "caption");
        name.setLabelFor(number);
        return column(2, name, number);
    }

    public static VBox figureCard(String id, String caption, String value) {
        return card(figure(id, caption, new SimpleStringProperty(value)));
    }

    /** Lines with a rule above each. */
    public static VBox facts(Node... lines) {
        return column(
                8,
                Stream.of(lines)
                        .flatMap(line -> Stream.of(Ui.shownWhen(line.visibleProperty(), new Separator()), line))
                        .toArray(Node[]::new));
    }

    /** A name on the left and its value on the right. */
    public static HBox fact(String name, String value) {
        return fact(name, Ui.wrapped(Ui.label(value, "fact")));
    }

    public static HBox fact(String name, Node value) {
        HBox fact = new HBox(8, Ui.rigid(Ui.label(name, Styles.TEXT_MUTED)), spacer(), value);
        fact.setFillHeight(false);
        return fact;
    }

    public static HBox header(String title, String subtitle, Node... actions) {
        HBox header = row(column(2, Ui.label(title, "page-title"), Ui.label(subtitle, Styles.TEXT_MUTED)), spacer());
        header.getChildren().addAll(actions);
        return header;
    }

    public static VBox page(Node... children) {
        return Ui.styled(column(GAP, children), "page");
    }

    /** A box that is filled anew from each value, and is empty while there is none. */
    public static <T> VBox rebuilt(double gap, ObservableValue<T> source, Function<T, List<? extends Node>> content) {
        VBox box = column(gap);
        // The box holds the source: a derived value that nothing holds would be collected, and stop reporting.
        box.setUserData(source);
        source.subscribe(value -> box.getChildren().setAll(value == null ? List.<Node>of() : content.apply(value)));
        return box;
    }
}
