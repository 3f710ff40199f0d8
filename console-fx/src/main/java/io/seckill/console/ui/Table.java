package io.seckill.console.ui;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Tweaks;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Pager;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Builds a table. Its columns keep the widths that they are given, apart from flexible ones, which share the rest. */
public final class Table<T> {
    /** The width of a column that takes what the others leave. */
    public static final int FLEXIBLE = 0;

    private static final int CELL_PADDING = 24;

    private final TableView<T> view = Ui.styled(new TableView<>(), Tweaks.EDGE_TO_EDGE);
    private final Function<T, ?> identity;
    private final ReadOnlyObjectWrapper<T> selected = new ReadOnlyObjectWrapper<>();
    private boolean refilling;

    /** {@code identity} finds the selected row again after a refresh. */
    public Table(String id, String name, Function<T, ?> identity) {
        this.identity = identity;
        view.setId(id);
        view.setAccessibleText(name);
        view.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        view.setFixedCellSize(40);
        Layouts.grow(view);
        view.getSelectionModel().selectedItemProperty().subscribe(row -> {
            if (!refilling) {
                selected.set(row);
            }
        });
    }

    public Table<T> text(String title, int width, Function<T, String> text) {
        return column(title, width, (cell, row) -> show(cell, text.apply(row)));
    }

    public Table<T> number(String title, int width, Function<T, String> text) {
        text(title, width, text);
        last().getStyleClass().add(Tweaks.ALIGN_RIGHT);
        return this;
    }

    /** A name with a muted line beneath it. */
    public Table<T> twoLines(String title, int width, Function<T, String> first, Function<T, String> second) {
        view.setFixedCellSize(50);
        return column(title, width, (cell, row) -> {
            cell.setGraphic(Layouts.twoLines(first.apply(row), second.apply(row)));
            cell.setAccessibleText(first.apply(row) + ", " + second.apply(row));
            explain(cell, first.apply(row));
        });
    }

    public Table<T> badge(String title, int width, Function<T, String> text, Function<T, Tone> tone) {
        return column(title, width, (cell, row) -> {
            String word = text.apply(row);
            Label badge = Ui.badge(word, tone.apply(row));
            badge.widthProperty()
                    .subscribe(needed -> widen(cell.getTableColumn(), needed.doubleValue() + CELL_PADDING));
            cell.setGraphic(word.isEmpty() ? null : badge);
            cell.setAccessibleText(word);
        });
    }

    /** No badge or heading is cut off, whatever the language and the font. The column cannot change during a layout. */
    private void widen(TableColumnBase<?, ?> column, double width) {
        if (width > column.getMaxWidth()) {
            Platform.runLater(() -> {
                double wider = Math.max(width, column.getMaxWidth());
                column.setMaxWidth(wider);
                column.setMinWidth(wider);
                column.setPrefWidth(wider);
                // Otherwise the flexible columns give way only when the table is next resized.
                view.getColumnResizePolicy().call(new TableView.ResizeFeatures<>(view, null, 0.0));
            });
        }
    }

    public Table<T> node(String title, int width, Function<T, Node> content) {
        return column(title, width, (cell, row) -> cell.setGraphic(content.apply(row)));
    }

    public Table<T> column(String title, int width, BiConsumer<TableCell<T, T>, T> fill) {
        TableColumn<T, T> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setReorderable(false);
        column.setMinWidth(width == FLEXIBLE ? 90 : width);
        column.setPrefWidth(width == FLEXIBLE ? 200 : width);
        column.setMaxWidth(width == FLEXIBLE ? 5000 : width);
        column.setCellValueFactory(features -> new ReadOnlyObjectWrapper<>(features.getValue()));
        column.setCellFactory(owner -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable T row, boolean empty) {
                super.updateItem(row, empty);
                setText(null);
                setGraphic(null);
                setTooltip(null);
                if (!empty && row != null) {
                    fill.accept(this, row);
                }
            }
        });
        if (width == FLEXIBLE) {
            // JavaFX leaves the headings where they were when a scroll bar narrows a column during a layout.
            column.widthProperty().subscribe((before, after) -> Platform.runLater(this::layOutHeadings));
        }
        view.getColumns().add(column);
        return this;
    }

    private void layOutHeadings() {
        for (Node node : view.lookupAll(".column-header")) {
            TableColumnHeader header = (TableColumnHeader) node;
            header.requestLayout();
            if (header.lookup(".label") instanceof Label title
                    && !title.getText().isEmpty()) {
                double insets = header.snappedLeftInset() + header.snappedRightInset();
                widen(header.getTableColumn(), Math.ceil(insets + title.prefWidth(-1)));
            }
        }
    }

    public TableColumn<T, ?> last() {
        return view.getColumns().getLast();
    }

    /** A double click or Enter. */
    public Table<T> onOpen(Consumer<T> open) {
        view.setRowFactory(table -> {
            TableRow<T> row = new TableRow<>();
            row.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                    open.accept(row.getItem());
                }
            });
            return row;
        });
        view.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER && selected().get() != null) {
                event.consume();
                open.accept(selected().get());
            }
        });
        return this;
    }

    /** Never passes through null while a refresh keeps the row. */
    public ReadOnlyObjectProperty<T> selected() {
        return selected.getReadOnlyProperty();
    }

    /** A button for the selected row, which is enabled while that row {@code fits}. */
    public Button action(String id, String text, Ikon icon, Predicate<T> fits, Consumer<T> action) {
        return Ui.enabledWhen(
                selected().map(fits::test),
                Ui.button(id, text, icon, () -> action.accept(selected().get())));
    }

    public void show(List<T> rows) {
        if (rows.equals(view.getItems())) {
            return;
        }
        T before = selected().get();
        refilling = true;
        view.getSelectionModel().clearSelection();
        view.getItems().setAll(rows);
        if (before != null) {
            rows.stream()
                    .filter(row -> identity.apply(row).equals(identity.apply(before)))
                    .findFirst()
                    .ifPresent(view.getSelectionModel()::select);
        }
        refilling = false;
        selected.set(view.getSelectionModel().getSelectedItem());
    }

    public TableView<T> view() {
        return view;
    }

    /** The table on a card, under its tools. */
    public VBox card(Node placeholder, Node... tools) {
        view.setPlaceholder(placeholder);
        VBox card = Ui.styled(Layouts.column(0, view), "panel", "flush");
        if (tools.length > 0) {
            card.getChildren().add(0, Ui.styled(Layouts.row(tools), "tools"));
        }
        return Layouts.grow(card);
    }

    /** The card for a list that comes a page at a time. */
    public VBox card(Pager<T> pager, Node empty, Node... tools) {
        ReadOnlyObjectProperty<Pager.Shown<T>> shown = pager.shown().value();
        pager.shown().onValue(at -> show(at.page().items()));
        shown.map(Pager.Shown::cursors).subscribe((before, after) -> view.scrollTo(0));
        VBox card = card(Placeholder.of(pager.shown(), pager::refresh, empty), tools);
        HBox footer = Layouts.row(
                Ui.label(
                        shown.map(at -> tr("Page %s", Formats.count(at.cursors().size() + 1L))), "caption"),
                Layouts.spacer(),
                Ui.enabledWhen(
                        shown.map(at -> !at.cursors().isEmpty()),
                        Ui.iconButton("previous-page", tr("Previous page"), Feather.CHEVRON_LEFT, pager::previous)),
                Ui.enabledWhen(
                        shown.map(at -> at.page().next() != null),
                        Ui.iconButton("next-page", tr("Next page"), Feather.CHEVRON_RIGHT, pager::next)));
        card.getChildren().addAll(Placeholder.staleNotice(pager.shown()), Ui.styled(footer, "pager"));
        return card;
    }

    private static void show(TableCell<?, ?> cell, String text) {
        cell.setText(text.replace('\n', ' '));
        explain(cell, text);
    }

    /** A text that may not fit gets a tooltip. */
    private static void explain(TableCell<?, ?> cell, String text) {
        if (text.length() > 30) {
            Tooltip whole = new Tooltip(text);
            whole.setWrapText(true);
            whole.setMaxWidth(480);
            cell.setTooltip(whole);
        }
    }
}
