package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.Problem;
import io.seckill.model.product.ImportResult;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

final class ProductImportView {
    private ProductImportView() {}

    static void show(ProductImport model, Overlay overlay) {
        Loadable<ProductImport.Preview> preview = model.preview();
        Table<ImportResult.ImportedRow> rows = rows();
        preview.value()
                .subscribe(seen ->
                        rows.show(seen == null ? List.of() : seen.result().rows()));
        Table<Problem.RowFault> faults = new Table<Problem.RowFault>("faults", tr("Faults"), Problem.RowFault::row)
                .number(tr("Row"), 70, fault -> Integer.toString(fault.row()))
                .text(tr("Column"), 120, fault -> Formats.orNone(fault.column()))
                .text(tr("Fault"), Table.FLEXIBLE, Problem.RowFault::cause);
        preview.failure().subscribe(failure -> faults.show(ProductImport.faults(failure)));
        BooleanBinding faultless = Bindings.isEmpty(faults.view().getItems());
        StackPane tables = new StackPane(
                Ui.shownWhen(
                        faultless,
                        rows.card(Placeholder.of(preview, model::read, Ui.note(tr("The file has no products."))))),
                Ui.shownWhen(faultless.not(), faults.card(new Region())));
        tables.setPrefHeight(320);
        HBox top = Layouts.row(
                Ui.label(tr("Encoding"), "field-label"),
                Layouts.width(170, Inputs.bare(model.encoding())),
                Ui.button("reread", tr("Read again"), Feather.REFRESH_CW, model::read),
                Layouts.spacer(),
                Ui.id(
                        "import-summary",
                        Ui.label(preview.value().map(seen -> ProductImport.summary(seen.result())), "strong")));
        overlay.show(
                model.form(),
                860,
                Layouts.column(
                        12,
                        top,
                        Ui.notice(
                                Tone.DANGER,
                                preview.failure()
                                        .map(failure ->
                                                ProductImport.faults(failure).isEmpty() ? "" : failure.message())),
                        Ui.notice(Tone.WARNING, preview.value().map(ProductImportView::ignored)),
                        tables));
    }

    private static String ignored(ProductImport.Preview seen) {
        List<String> columns = seen.result().ignoredColumns();
        return columns.isEmpty() ? "" : tr("These columns are ignored: %s", String.join(", ", columns));
    }

    private static Table<ImportResult.ImportedRow> rows() {
        return new Table<ImportResult.ImportedRow>("preview", tr("Preview"), ImportResult.ImportedRow::row)
                .number(tr("Row"), 60, row -> Integer.toString(row.row()))
                .badge(tr("Change"), 110, row -> Messages.label(row.change()), row -> switch (row.change()) {
                    case CREATED -> Tone.SUCCESS;
                    case UPDATED -> Tone.ACCENT;
                    case UNCHANGED -> Tone.NEUTRAL;
                })
                .text(tr("SKU"), 140, ImportResult.ImportedRow::sku)
                .text(tr("Name"), Table.FLEXIBLE, ImportResult.ImportedRow::name)
                .number(tr("Price"), 110, row -> Formats.money(row.priceMinor(), row.currency()))
                .number(
                        tr("Stock"),
                        140,
                        row -> row.stockBefore() == null || row.stockBefore() == row.stock()
                                ? Formats.count(row.stock())
                                : Formats.count(row.stockBefore()) + " → " + Formats.count(row.stock()));
    }
}
