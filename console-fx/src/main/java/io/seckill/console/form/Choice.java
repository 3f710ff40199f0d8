package io.seckill.console.form;

import static io.seckill.console.text.Messages.tr;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** A field with one of a few values. */
public final class Choice<T> extends Field<T> {
    private final ObservableList<T> options;
    private final ObjectProperty<T> chosen;
    private final Function<T, String> naming;

    Choice(String id, String label, List<T> options, @Nullable T initial, Function<T, String> naming) {
        super(id, label);
        this.options = FXCollections.observableArrayList(options);
        this.chosen = new SimpleObjectProperty<>(initial);
        this.naming = naming;
    }

    public ObservableList<T> options() {
        return options;
    }

    public ObjectProperty<T> chosen() {
        return chosen;
    }

    public Function<T, String> naming() {
        return naming;
    }

    @Override
    ObservableValue<?> input() {
        return chosen;
    }

    @Override
    T read() {
        if (chosen.get() == null || !options.contains(chosen.get())) {
            throw new Invalid(tr("Choose one"));
        }
        return chosen.get();
    }
}
