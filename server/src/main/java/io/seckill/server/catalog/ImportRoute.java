package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.product.DecimalMark;
import io.seckill.model.product.ImportOptions;
import io.seckill.model.product.ImportResult;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.spreadsheet.Imports;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

/** Imports a file of products, all or nothing. */
public final class ImportRoute {
    private final Database database;
    private final Clock clock;
    private final Revisions revisions;

    public ImportRoute(Database database, Clock clock, Revisions revisions) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
    }

    public void addTo(Routes routes, Imports imports) {
        Route route = Route.post(
                        "/api/admin/products/import",
                        "Create and update products by SKU, all or nothing. Takes CSV or .xlsx, with the columns sku, name, price (in major"
                                + " units), currency and stock, or as Shopify or WooCommerce export them. At most 200,000 rows and 32 MiB")
                .query("currency", String.class, "Of every price, for a file with no such column")
                .query("decimalMark", DecimalMark.class, "Settles a number such as 1,299, which is otherwise refused")
                .query("keepStock", boolean.class, "Leave the stock of known products as it is")
                .answers(200, ImportResult.class)
                .refuses(ErrorCode.ALREADY_EXISTS)
                .resumable();
        imports.add(routes, route, ProductColumn.class, (call, sheet) -> {
            ImportOptions options = options(call);
            return run(Futures.aside(() -> ProductFile.read(sheet, options)), Imports.isPreview(call));
        });
    }

    private static ImportOptions options(Call call) {
        String currency = call.query("currency");
        return new ImportOptions(
                currency == null ? null : Fields.currency("currency", currency).getCurrencyCode(),
                call.query("decimalMark", DecimalMark.class).orElse(null),
                call.query("keepStock", Boolean.class).orElse(false));
    }

    private ImportResult run(ProductFile file, boolean preview) {
        try {
            ImportResult result = database.transaction(sql -> new Import(sql.patient(), clock, file, preview).run());
            revisions.refresh();
            return result;
        } catch (SqlFault e) {
            throw e.isDuplicate()
                    ? new Refusal(
                            ErrorCode.ALREADY_EXISTS,
                            "Nothing was imported: someone created one of the file's SKUs meanwhile. Import it again")
                    : e;
        }
    }
}
