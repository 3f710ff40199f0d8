package io.seckill.console.ui;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.SalePicker;
import io.seckill.console.text.Messages;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;

public final class Pickers {
    private Pickers() {}

    public static ComboBox<SalePicker.Pick> sale(SalePicker picker) {
        ComboBox<SalePicker.Pick> box =
                Ui.combo("sale", tr("Sale"), picker.options(), picker.chosen(), SalePicker.Pick::label);
        box.setPromptText(tr("No sale"));
        box.setVisibleRowCount(14);
        // Otherwise JavaFX lays out every sale's name to find the widest.
        box.getProperties().put("comboBoxRowsToMeasureWidth", 30);
        box.setPrefWidth(390);
        box.setMinWidth(160);
        return box;
    }

    /** A filter by one constant, where empty means any. */
    public static <E extends Enum<E>> ComboBox<Optional<E>> filter(
            String id, String any, Class<E> type, Property<Optional<E>> chosen) {
        ObservableList<Optional<E>> options = FXCollections.observableArrayList();
        options.add(Optional.empty());
        Stream.of(type.getEnumConstants()).map(Optional::of).forEach(options::add);
        return Layouts.width(
                150,
                Ui.combo(
                        id,
                        any,
                        options,
                        chosen,
                        option -> option.map(Messages::label).orElse(any)));
    }
}
