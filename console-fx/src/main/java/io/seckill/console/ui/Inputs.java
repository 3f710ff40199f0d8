package io.seckill.console.ui;

import atlantafx.base.theme.Styles;
import io.seckill.console.form.Choice;
import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.form.Switch;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The controls for a form's fields. */
public final class Inputs {
    private static final PseudoClass AT_FAULT = Styles.STATE_DANGER;

    private Inputs() {}

    /** The fields one below the other, with narrow ones in pairs. */
    public static VBox of(List<Field<?>> fields) {
        VBox box = Layouts.column(12);
        for (int i = 0; i < fields.size(); i++) {
            Field<?> field = fields.get(i);
            boolean pair = field.isNarrow()
                    && i + 1 < fields.size()
                    && fields.get(i + 1).isNarrow();
            box.getChildren().add(pair ? line(field, fields.get(++i)) : labelled(field));
        }
        return box;
    }

    public static HBox line(Field<?>... fields) {
        HBox line = Layouts.across(Stream.of(fields).map(Inputs::labelled).toArray(Region[]::new));
        Observable[] shown = Stream.of(fields).map(Field::shown).toArray(Observable[]::new);
        return Ui.shownWhen(
                Bindings.createBooleanBinding(
                        () -> Stream.of(fields).anyMatch(field -> field.shown().get()), shown),
                line);
    }

    public static VBox labelled(Field<?> field) {
        VBox box = bare(field);
        if (!(field instanceof Switch)) {
            Label label = Ui.label(field.label(), "field-label");
            label.setLabelFor(box.getChildren().get(0));
            box.getChildren().add(0, label);
        }
        return box;
    }

    /** The control with its hint or its fault, for a place where a column's heading names it. */
    public static VBox bare(Field<?> field) {
        Control control = Ui.id(field.id(), control(field));
        control.setMaxWidth(Double.MAX_VALUE);
        control.setDisable(field.isLocked());
        control.setAccessibleText(field.label());
        StringBinding remark =
                Bindings.when(field.error().isEmpty()).then(field.hint()).otherwise(field.error());
        control.accessibleHelpProperty().bind(remark);
        Label beneath = Ui.unlessEmpty(Ui.wrapped(Ui.label(remark, "remark")));
        field.error().subscribe(error -> {
            control.pseudoClassStateChanged(AT_FAULT, !error.isEmpty());
            beneath.pseudoClassStateChanged(AT_FAULT, !error.isEmpty());
        });
        return Ui.shownWhen(field.shown(), Layouts.column(4, control, beneath));
    }

    private static Control control(Field<?> field) {
        return switch (field) {
            case Switch toggle -> checkBox(toggle);
            case Choice<?> choice -> combo(choice);
            case Entry<?> entry -> typed(entry);
        };
    }

    private static CheckBox checkBox(Switch toggle) {
        CheckBox box = new CheckBox(toggle.label());
        box.setWrapText(true);
        box.selectedProperty().bindBidirectional(toggle.on());
        return box;
    }

    private static <T> ComboBox<T> combo(Choice<T> choice) {
        return Ui.combo(choice.id(), choice.label(), choice.options(), choice.chosen(), choice.naming());
    }

    private static Control typed(Entry<?> entry) {
        if (!entry.suggestions().isEmpty()) {
            ComboBox<String> box = new ComboBox<>(FXCollections.observableList(entry.suggestions()));
            box.setEditable(true);
            box.setValue(entry.text().get());
            bind(box.getEditor(), entry);
            return box;
        }
        return switch (entry.look()) {
            case LINE -> bind(new TextField(), entry);
            case SECRET -> bind(new PasswordField(), entry);
            case PARAGRAPH -> paragraph(entry);
            case DATE -> calendar(entry);
        };
    }

    private static TextArea paragraph(Entry<?> entry) {
        TextArea area = bind(new TextArea(), entry);
        area.setWrapText(true);
        area.setPrefRowCount(3);
        area.setPrefColumnCount(10);
        // Tab leaves the field, as it does everywhere else in a form.
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB && !key.isControlDown() && !key.isShiftDown()) {
                key.consume();
                area.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
            }
        });
        return area;
    }

    private static DatePicker calendar(Entry<?> entry) {
        DatePicker picker = new DatePicker();
        picker.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable LocalDate date) {
                // Text that is no date stays as it was typed, for the form to explain.
                return date == null ? entry.text().get() : date.toString();
            }

            @Override
            public @Nullable LocalDate fromString(String text) {
                try {
                    return Parsers.date(text);
                } catch (Invalid e) {
                    return null;
                }
            }
        });
        bind(picker.getEditor(), entry);
        entry.text().subscribe(text -> {
            if (!picker.isFocused()) {
                picker.setValue(picker.getConverter().fromString(text));
            }
        });
        return picker;
    }

    private static <C extends TextInputControl> C bind(C control, Entry<?> entry) {
        control.textProperty().bindBidirectional(entry.text());
        control.setPromptText(entry.prompt());
        return control;
    }
}
