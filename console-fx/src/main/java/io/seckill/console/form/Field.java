package io.seckill.console.form;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.function.BooleanSupplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One value of a form. Its id is the API's name for it, so that the server's complaint lands beside it. */
public abstract sealed class Field<T> permits Entry, Choice, Switch {
    private final String id;
    private final String label;
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private final StringProperty hint = new SimpleStringProperty("");
    private final BooleanProperty shown = new SimpleBooleanProperty(true);
    private BooleanSupplier condition = () -> true;
    private boolean touched;
    private boolean narrow;
    private boolean locked;
    private volatile @Nullable T value;

    Field(String id, String label) {
        this.id = id;
        this.label = label;
    }

    /** What the user changes. */
    abstract ObservableValue<?> input();

    /** Throws {@link Invalid}. */
    abstract @Nullable T read();

    /** Tells whether the field is valid. A fault is shown only once the user has been at the field. */
    boolean check() {
        shown.set(condition.getAsBoolean());
        try {
            value = shown.get() ? read() : null;
            error.set("");
            return true;
        } catch (Invalid e) {
            value = null;
            error.set(touched ? e.getMessage() : "");
            return false;
        }
    }

    public void touch() {
        touched = true;
    }

    void refuse(String reason) {
        error.set(reason);
    }

    /** For a required field of a valid form. Any thread may call it. */
    public T value() {
        return requireNonNull(value, id);
    }

    /** Null while the field is empty, hidden or at fault. */
    public @Nullable T valueOrNull() {
        return value;
    }

    public T valueOr(T otherwise) {
        return requireNonNullElse(value, otherwise);
    }

    public Field<T> hint(String text) {
        hint.set(text);
        return this;
    }

    public StringProperty hint() {
        return hint;
    }

    /** Shares a line with a narrow neighbour. */
    public Field<T> narrow() {
        narrow = true;
        return this;
    }

    public Field<T> lockedIf(boolean fixed) {
        locked = fixed;
        return this;
    }

    /** The condition may read the fields before this one. */
    public Field<T> shownWhen(BooleanSupplier when) {
        condition = when;
        return this;
    }

    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    public boolean isNarrow() {
        return narrow;
    }

    public boolean isLocked() {
        return locked;
    }

    public ObservableBooleanValue shown() {
        return shown;
    }

    public ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }
}
