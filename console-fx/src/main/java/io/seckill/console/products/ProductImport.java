package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.imports.FileImport;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.DecimalMark;
import io.seckill.model.product.ImportOptions;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.ImportResult.Remark;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A file of products on its way in, with what such a file may leave unsaid. */
final class ProductImport {
    private final Field<String> currency;
    private final Field<Optional<DecimalMark>> decimalMark;
    private final Field<Boolean> keepStock;
    private final FileImport<ImportResult> file;
    private ImportOptions previewed;

    ProductImport(Workspace workspace, Path path, String usualCurrency, Runnable imported) {
        ProductsApi api = workspace.client().products();
        Form form = FileImport.form(workspace, path);
        currency = form.entry("currency", tr("Currency of the prices"), usualCurrency, Parsers::currency);
        decimalMark = form.choice(
                "decimalMark",
                tr("A number like 1,299"),
                List.of(Optional.empty(), Optional.of(DecimalMark.POINT), Optional.of(DecimalMark.COMMA)),
                Optional.empty(),
                mark -> mark.map(Messages::label).orElse(tr("Ask me")));
        keepStock = form.toggle("keepStock", tr("Keep the stock of known products"), false);
        file = new FileImport<>(
                workspace,
                form,
                path,
                api::columns,
                (bytes, preview) -> api.importFile(bytes, options(), preview),
                result -> {
                    workspace.dialogs().inform(tr("Imported: %s", summary(result)));
                    imported.run();
                },
                ProductImport::label);
        previewed = options();
        currency.shownWhen(() -> file.columns().get().stream()
                .flatMap(columns -> columns.matches().stream())
                .noneMatch(match -> match.column().equals("currency") && match.header() != null));
        file.columns().onValue(_ -> form.check());
        form.onChange(() -> {
            if (!options().equals(previewed) && currency.shown().get() == (currency.valueOrNull() != null)) {
                previewed = options();
                file.read();
            }
        });
    }

    private ImportOptions options() {
        return new ImportOptions(
                currency.valueOrNull(), decimalMark.valueOr(Optional.empty()).orElse(null), keepStock.valueOr(false));
    }

    static String summary(ImportResult result) {
        String counts = tr(
                "%s new, %s updated, %s unchanged",
                Formats.count(result.created()), Formats.count(result.updated()), Formats.count(result.unchanged()));
        return result.articles() == result.imported()
                ? counts
                : tr("%s, in %s articles", counts, Formats.count(result.articles()));
    }

    static String remarks(ImportResult result) {
        return result.remarks().stream()
                .map(remark -> tr(
                        "%s (rows: %s, first in row %s)",
                        words(remark), Formats.count(remark.rows()), remark.firstRow()))
                .collect(Collectors.joining("\n"));
    }

    private static String words(Remark remark) {
        return switch (remark.kind()) {
            case SKU_MADE_UP -> tr("No SKU, so one is made up");
            case STOCK_NOT_COUNTED -> tr("No stock in the file: a new product gets 0, and a known one keeps its own");
            case STOCK_NEGATIVE -> tr("Stock below zero, taken as 0");
            case DESCRIPTION_SHORTENED -> tr("The description is shortened to fit");
            case LEFT_OUT -> tr("Left out, since it has no price or is sold elsewhere");
        };
    }

    private static String label(String column) {
        return switch (column) {
            case "sku" -> tr("SKU");
            case "name" -> tr("Name");
            case "price" -> tr("Price");
            case "currency" -> tr("Currency");
            case "stock" -> tr("Stock");
            case "description" -> tr("Description");
            case "size" -> tr("Size");
            case "colour" -> tr("Colour");
            default -> tr("Article number");
        };
    }

    FileImport<ImportResult> file() {
        return file;
    }
}
