package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.imports.FileImport;
import io.seckill.console.imports.FileImportView;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.ImportResult.ImportedRow;
import io.seckill.model.product.Product;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;

final class ProductImportView {
    private static final int IGNORED_SHOWN = 8;

    private ProductImportView() {}

    static void show(ProductImport model, Overlay overlay) {
        ObservableValue<ImportResult> result = model.file().preview().value().map(FileImport.Preview::result);
        FileImportView.show(
                model.file(),
                overlay,
                rows(),
                ImportResult::rows,
                ProductImport::summary,
                Ui.notice(Tone.WARNING, result.map(ProductImport::remarks)),
                Ui.note(result.map(ProductImportView::ignored)));
    }

    private static String ignored(ImportResult result) {
        List<String> columns = result.ignoredColumns();
        String names = columns.stream().limit(IGNORED_SHOWN).collect(Collectors.joining(", "))
                + (columns.size() > IGNORED_SHOWN ? " …" : "");
        return columns.isEmpty() ? "" : tr("These columns are ignored: %s", names);
    }

    private static Table<ImportedRow> rows() {
        return new Table<ImportedRow>("preview", tr("Preview"), ImportedRow::row)
                .number(tr("Row"), 64, row -> Integer.toString(row.row()))
                .badge(tr("Change"), 110, row -> Messages.label(row.change()), row -> switch (row.change()) {
                    case CREATED -> Tone.SUCCESS;
                    case UPDATED -> Tone.ACCENT;
                    case UNCHANGED -> Tone.NEUTRAL;
                })
                .text(tr("SKU"), 160, ImportedRow::sku)
                .text(tr("Name"), Table.FLEXIBLE, row -> change(row, Product::name, row.name()))
                .text(tr("Variant"), 120, row -> change(row, Product::option, Product.option(row.size(), row.colour())))
                .number(
                        tr("Price"),
                        170,
                        row -> change(
                                row,
                                before -> Formats.money(before.priceMinor(), before.currency()),
                                Formats.money(row.priceMinor(), row.currency())))
                .number(
                        tr("Stock"),
                        120,
                        row -> change(row, before -> Formats.count(before.stock()), Formats.count(row.stock())));
    }

    private static String change(ImportedRow row, Function<Product, String> field, String after) {
        String before = row.before() == null ? after : field.apply(row.before());
        return before.equals(after) || before.isEmpty() ? after : before + " → " + after;
    }
}
