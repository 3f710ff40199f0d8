package io.seckill.console.form;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** A field that is on or off. */
public final class Switch extends Field<Boolean> {
    private final BooleanProperty on;

    Switch(String id, String label, boolean initial) {
        super(id, label);
        on = new SimpleBooleanProperty(initial);
    }

    public BooleanProperty on() {
        return on;
    }

    @Override
    ObservableValue<?> input() {
        return on;
    }

    @Override
    Boolean read() {
        return on.get();
    }
}
