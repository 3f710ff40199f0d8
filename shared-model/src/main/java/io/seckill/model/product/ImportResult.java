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

        @Doc(
                "100 products as they were read, in the file's order. Of a longer file, updated ones are shown before new and unchanged ones")
        List<ImportedRow> rows,

        @Doc("How many articles the file's products make") int articles,

        @Doc("What was left out or filled in, where a shop's export needed it")
        List<Remark> remarks) {

    public static final int ROWS_SHOWN = 100;

    public enum Change {
        CREATED,
        UPDATED,
        UNCHANGED
    }

    public enum RemarkKind {
        SKU_MADE_UP,
        STOCK_NOT_COUNTED,
        STOCK_NEGATIVE,
        DESCRIPTION_SHORTENED,
        LEFT_OUT
    }

    public record Remark(
            RemarkKind kind,
            @Doc("How many rows it is true of") int rows,
            int firstRow) {}

    public record ImportedRow(
            @Doc("As a spreadsheet numbers it") int row,
            Change change,
            String sku,
            String name,
            long priceMinor,
            String currency,
            int stock,
            @Doc("Null for a new product") @Nullable Integer stockBefore,
            String size,
            String colour,
            @Doc("Null for a new product") @Nullable Product before) {}
}
