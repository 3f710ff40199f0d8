package io.seckill.console.form;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A field that is typed. */
public final class Entry<T> extends Field<T> {
    public enum Look {
        LINE,
        SECRET,
        PARAGRAPH,
        DATE
    }

    private final StringProperty text;
    private final Function<String, T> parser;
    private Look look = Look.LINE;
    private List<String> suggestions = List.of();
    private String prompt = "";
    private boolean required = true;

    Entry(String id, String label, String initial, Function<String, T> parser) {
        super(id, label);
        this.text = new SimpleStringProperty(initial);
        this.parser = parser;
    }

    /** May be left empty, which means what {@code meaning} says. */
    public Entry<T> optional(String meaning) {
        prompt = meaning;
        required = false;
        return this;
    }

    public Entry<T> look(Look next) {
        look = next;
        return this;
    }

    public Look look() {
        return look;
    }

    public Entry<T> suggesting(List<String> texts) {
        suggestions = texts;
        return this;
    }

    public List<String> suggestions() {
        return suggestions;
    }

    public String prompt() {
        return prompt;
    }

    public StringProperty text() {
        return text;
    }

    @Override
    ObservableValue<?> input() {
        return text;
    }

    @Override
    @Nullable
    T read() {
        String raw = requireNonNullElse(text.get(), "");
        String typed = look == Look.SECRET ? raw : raw.strip();
        if (!typed.isEmpty()) {
            return parser.apply(typed);
        }
        if (required) {
            throw new Invalid(tr("Required"));
        }
        return null;
    }
}
