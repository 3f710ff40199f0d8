package io.seckill.console.ui;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import io.seckill.console.text.Messages;
import io.seckill.model.Json;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls in the console's manner. Whatever shows only an icon gets a name for screen readers. */
public final class Ui {
    private static final javafx.util.Duration TYPING_PAUSE = javafx.util.Duration.millis(120);

    private Ui() {}

    public static <N extends Node> N styled(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <N extends Node> N id(String id, N node) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return styled(new Label(text), styleClasses);
    }

    public static Label label(ObservableValue<String> text, String... styleClasses) {
        Label label = label("", styleClasses);
        label.textProperty().bind(text);
        return label;
    }

    /** Takes as many lines as it needs. */
    public static Label wrapped(Label label) {
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** Muted running text, which takes no room while it is empty. */
    public static Label note(ObservableValue<String> text) {
        return unlessEmpty(wrapped(label(text, Styles.TEXT_MUTED)));
    }

    public static Label note(String text) {
        return wrapped(label(text, Styles.TEXT_MUTED));
    }

    public static Label unlessEmpty(Label label) {
        return shownWhen(label.textProperty().isNotEmpty(), label);
    }

    public static Label notice(Tone tone, ObservableValue<String> text) {
        Label label = tone.on(wrapped(label(text, "notice")));
        label.setGraphic(new FontIcon(tone == Tone.ACCENT ? Feather.INFO : Feather.ALERT_TRIANGLE));
        label.setMaxWidth(Double.MAX_VALUE);
        return unlessEmpty(label);
    }

    public static Label badge(String text, Tone tone) {
        return rigid(tone.on(label(text, "badge")));
    }

    /** A coloured dot with its meaning. */
    public static Label key(String name, Tone tone) {
        Label key = Ui.label(name, "caption");
        key.setGraphic(tone.on(Ui.styled(new Region(), "dot")));
        return key;
    }

    public static Button button(String id, String text, @Nullable Ikon icon, Runnable action, String... styleClasses) {
        Button button = id(id, styled(new Button(text, icon == null ? null : new FontIcon(icon)), styleClasses));
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return rigid(button);
    }

    public static Button iconButton(String id, String name, Ikon icon, Runnable action) {
        Button button = button(id, "", icon, action, Styles.BUTTON_ICON, Styles.FLAT, "quiet");
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        return button;
    }

    public static MenuItem item(String id, String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setId(id);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static MenuButton menu(String id, String text, Ikon icon, MenuItem... items) {
        MenuButton menu = id(id, new MenuButton(text, new FontIcon(icon), items));
        menu.setAccessibleText(text);
        return rigid(menu);
    }

    /** Searches when the typing pauses. */
    public static TextField search(String id, String prompt, Consumer<String> search) {
        CustomTextField field = id(id, styled(new CustomTextField(), "search"));
        field.setLeft(new FontIcon(Feather.SEARCH));
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        PauseTransition pause = new PauseTransition(TYPING_PAUSE);
        pause.setOnFinished(event -> search.accept(field.getText().strip()));
        field.textProperty().subscribe((before, after) -> pause.playFromStart());
        return field;
    }

    public static <T> ComboBox<T> combo(
            String id, String name, ObservableList<T> options, Property<T> chosen, Function<T, String> naming) {
        ComboBox<T> box = id(id, new ComboBox<>(options));
        box.setAccessibleText(name);
        box.setConverter(converter(naming));
        box.valueProperty().bindBidirectional(chosen);
        return box;
    }

    /** A row of buttons of which exactly one is pressed. */
    public static <E extends Enum<E>> HBox segments(List<E> options, Property<E> chosen) {
        HBox box = styled(new HBox(), "segments");
        ToggleGroup group = new ToggleGroup();
        for (E option : options) {
            ToggleButton button = id(Json.name(option), rigid(new ToggleButton(Messages.label(option))));
            button.setToggleGroup(group);
            button.setUserData(option);
            chosen.subscribe(now -> button.setSelected(now == option));
            box.getChildren().add(button);
        }
        group.selectedToggleProperty().subscribe((before, after) -> {
            if (after != null) {
                chosen.setValue(options.get(group.getToggles().indexOf(after)));
            } else if (before != null && before.getUserData() == chosen.getValue()) {
                before.setSelected(true);
            }
        });
        box.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        return box;
    }

    public static <T> StringConverter<T> converter(Function<T, String> naming) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : naming.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("Only for showing");
            }
        };
    }

    public static <N extends Node> N shownWhen(ObservableValue<Boolean> condition, N node) {
        node.visibleProperty().bind(condition.orElse(false));
        node.managedProperty().bind(node.visibleProperty());
        return node;
    }

    public static <N extends Node> N shownIf(boolean condition, N node) {
        // The node may have a condition of its own, as a notice has.
        return condition ? node : shownWhen(new SimpleBooleanProperty(false), node);
    }

    public static <N extends Node> N enabledWhen(ObservableValue<Boolean> condition, N node) {
        node.disableProperty().bind(condition.map(enabled -> !enabled).orElse(true));
        return node;
    }

    /** Is never squeezed into an ellipsis. */
    public static <R extends Region> R rigid(R region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }
}
