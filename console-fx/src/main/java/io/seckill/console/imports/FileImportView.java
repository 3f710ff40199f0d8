package io.seckill.console.imports;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import io.seckill.console.form.Switch;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.Problem;
import io.seckill.model.file.FileColumns;
import java.util.List;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class FileImportView {
    private FileImportView() {}

    /** The remarks say what the user should know of the preview, between the fields and the table. */
    public static <R, T> void show(
            FileImport<R> model,
            Overlay overlay,
            Table<T> rows,
            Function<R, List<T>> rowsOf,
            Function<R, String> summary,
            Node... remarks) {
        Loadable<FileImport.Preview<R>> preview = model.preview();
        preview.value().subscribe(seen -> rows.show(seen == null ? List.of() : rowsOf.apply(seen.result())));
        Table<Problem.RowFault> faults = new Table<Problem.RowFault>("faults", tr("Faults"), Problem.RowFault::row)
                .number(tr("Row"), 70, fault -> Integer.toString(fault.row()))
                .text(tr("Column"), 130, fault -> fault.column() == null ? Formats.NONE : model.label(fault.column()))
                .text(tr("Fault"), Table.FLEXIBLE, Problem.RowFault::cause);
        preview.failure().subscribe(_ -> faults.show(model.faults()));
        BooleanBinding faultless = Bindings.isEmpty(faults.view().getItems());
        StackPane tables = new StackPane(
                Ui.shownWhen(
                        faultless,
                        rows.card(Placeholder.of(preview, model::read, Ui.note(tr("The file has no rows."))))),
                Ui.shownWhen(faultless.not(), faults.card(new Region())));
        tables.prefHeightProperty()
                .bind(Bindings.when(model.matching()).then(220).otherwise(340));

        HBox tools = Layouts.row(
                Ui.id("import-summary", Ui.label(preview.value().map(seen -> summary.apply(seen.result())), "strong")),
                Layouts.spacer(),
                Ui.button(
                        "match-columns",
                        tr("Match columns"),
                        Feather.COLUMNS,
                        () -> model.matching().set(!model.matching().get())),
                Ui.button("reread", tr("Read again"), Feather.REFRESH_CW, model::read));
        HBox fields = Layouts.row(model.form().fields().stream()
                .map(field ->
                        field instanceof Switch ? Inputs.labelled(field) : Layouts.width(170, Inputs.labelled(field)))
                .toArray(Node[]::new));
        fields.setAlignment(Pos.BOTTOM_LEFT);
        fields.setFillHeight(false);
        VBox body = Layouts.column(
                10,
                fields,
                Ui.shownWhen(
                        model.matching(),
                        Layouts.rebuilt(0, model.columns().value(), columns -> List.of(matches(model, columns)))),
                tools,
                Ui.notice(
                        Tone.DANGER,
                        preview.failure().map(failure -> model.faults().isEmpty() ? "" : failure.message())));
        body.getChildren().addAll(remarks);
        body.getChildren().add(tables);
        overlay.show(model.form(), 980, body);
    }

    private static FlowPane matches(FileImport<?> model, FileColumns columns) {
        FlowPane pane = Ui.styled(new FlowPane(8, 8), "summary");
        ObservableList<String> headers = FXCollections.observableArrayList(columns.headers());
        headers.addFirst("");
        for (FileColumns.ColumnMatch match : columns.matches()) {
            String label = model.label(match.column());
            ComboBox<String> box = Ui.combo(
                    "column-" + match.column(),
                    label,
                    headers,
                    new SimpleObjectProperty<>(requireNonNullElse(match.header(), "")),
                    header -> header.isEmpty() ? tr("Not in the file") : header);
            box.valueProperty().subscribe((_, header) -> model.match(match.column(), header));
            box.pseudoClassStateChanged(Styles.STATE_DANGER, match.required() && match.header() == null);
            pane.getChildren().add(Layouts.column(4, Ui.label(label, "field-label"), Layouts.width(170, box)));
        }
        return pane;
    }
}
