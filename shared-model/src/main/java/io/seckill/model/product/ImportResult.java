package io.seckill.model.product;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an import did, or in a preview what it would do. */
public record ImportResult(
        @Doc("The file's products: created + updated + unchanged")
        int imported,

        int created,
        int updated,
        int unchanged,
        @Doc("True if nothing was stored") boolean preview,
        @Doc("Headers that name no field of a product") List<String> ignoredColumns,
        @Doc("The first 100 products, as they were read") List<ImportedRow> rows) {

    public static final int MAX_BYTES = 32 << 20;
    public static final int MAX_ROWS = 200_000;
    public static final int ROWS_SHOWN = 100;

    public enum Change {
        CREATED,
        UPDATED,
        UNCHANGED
    }

    public record ImportedRow(
            @Doc("As a spreadsheet numbers it") int row,
            Change change,
            String sku,
            String name,
            long priceMinor,
            String currency,
            int stock,
            @Doc("Null for a new product") @Nullable Integer stockBefore) {}
}
