package io.seckill.model.file;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's header, and which of its columns an import would read. */
public record FileColumns(
        @Doc("The header's row, as a spreadsheet numbers it")
        int row,

        List<String> headers,
        List<ColumnMatch> matches) {

    public record ColumnMatch(
            @Doc("Such as `sku`, which the parameter `skuColumn` chooses")
            String column,

            boolean required,

            @Doc("Null if no header is taken for it") @Nullable
            String header) {}
}
