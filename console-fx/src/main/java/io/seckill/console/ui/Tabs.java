package io.seckill.console.ui;

import io.seckill.model.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A screen made of several, each built when it is first chosen. */
public final class Tabs<E extends Enum<E>> implements Screen {
    private final ObjectProperty<E> chosen;
    private final Map<E, Screen> built = new HashMap<>();
    private final Function<E, Screen> factory;
    private final List<E> tabs;
    private final VBox root;

    public Tabs(Node header, List<E> tabs, Function<E, Screen> factory) {
        this.factory = factory;
        this.tabs = tabs;
        chosen = new SimpleObjectProperty<>(tabs.get(0));
        // In a narrow window the tabs take a second line.
        FlowPane bar = Ui.styled(
                new FlowPane(Ui.segments(tabs, chosen).getChildren().toArray(Node[]::new)), "segments", "tabs");
        StackPane body = Layouts.grow(new StackPane(current().root()));
        body.setMinHeight(0);
        root = Layouts.page(header, bar, body);
        chosen.subscribe((before, after) -> {
            body.getChildren().setAll(current().root());
            refresh();
        });
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public void refresh() {
        current().refresh();
    }

    /** Takes a tab's name, such as {@code api_keys}. */
    @Override
    public void turnTo(String id) {
        tabs.stream().filter(tab -> Json.name(tab).equals(id)).forEach(chosen::set);
    }

    @Override
    public void tick(long second) {
        current().tick(second);
    }

    private Screen current() {
        return built.computeIfAbsent(chosen.get(), factory);
    }
}
