package io.seckill.server.catalog;

import io.seckill.model.product.ImportResult;
import io.seckill.model.product.ImportResult.Change;
import io.seckill.model.product.ImportResult.ImportedRow;
import io.seckill.model.product.NewProduct;
import io.seckill.server.catalog.Header.Column;
import io.seckill.server.catalog.ProductFile.Row;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass of a file over the products, matched by SKU, inside one transaction. */
final class Import {
    private static final int BATCH_ROWS = 1000;

    private final Sql sql;
    private final ProductFile file;
    private final boolean preview;
    private final boolean describes;
    private final ProductChanges changes;
    private final Map<Change, Integer> counts = new EnumMap<>(Change.class);
    private final List<ImportedRow> shown = new ArrayList<>();

    Import(Sql sql, Clock clock, ProductFile file, boolean preview) {
        this.sql = sql;
        this.file = file;
        this.preview = preview;
        describes = file.header().position(Column.DESCRIPTION) >= 0;
        changes = new ProductChanges(sql, clock);
    }

    /** A faulty file is read to its end, so that one answer names all there is to mend, and is then refused. */
    ImportResult run() {
        List<Row> rows = file.rows();
        for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
            List<Row> batch = rows.subList(from, Math.min(rows.size(), from + BATCH_ROWS));
            Map<String, ProductRow> present = present(batch);
            batch.forEach(row -> apply(row, present.get(row.product().sku())));
            changes.flush();
        }
        if (file.faults().any()) {
            throw file.faults().refusal();
        }
        changes.finish();
        return new ImportResult(
                rows.size(),
                counts.getOrDefault(Change.CREATED, 0),
                counts.getOrDefault(Change.UPDATED, 0),
                counts.getOrDefault(Change.UNCHANGED, 0),
                preview,
                file.header().ignored(),
                shown);
    }

    private boolean writes() {
        return !preview && !file.faults().any();
    }

    /** Only products that will change are locked, so importing a file again holds up no sale. */
    private Map<String, ProductRow> present(List<Row> batch) {
        Map<String, ProductRow> present = read(batch);
        Set<Long> changing = new HashSet<>();
        for (Row row : batch) {
            ProductRow product = present.get(row.product().sku());
            if (product != null && !wanted(row, product).equals(product.fields())) {
                changing.add(product.id());
            }
        }
        if (changing.isEmpty() || !writes()) {
            return present;
        }
        sql.number(
                "SELECT COUNT(*) FROM products FORCE INDEX (PRIMARY) WHERE id IN " + Sql.in(changing) + " FOR UPDATE");
        // Read again under the lock, since units may have been frozen meanwhile.
        present.values().removeIf(product -> changing.contains(product.id()));
        present.putAll(bySku(ProductRow.where(sql, "p.id IN " + Sql.in(changing))));
        return present;
    }

    private Map<String, ProductRow> read(List<Row> batch) {
        return bySku(ProductRow.where(
                sql,
                "p.sku IN (" + "?,".repeat(batch.size() - 1) + "?)",
                batch.stream().map(row -> row.product().sku()).toArray()));
    }

    private static Map<String, ProductRow> bySku(List<ProductRow> products) {
        Map<String, ProductRow> bySku = new HashMap<>();
        products.forEach(product -> bySku.put(product.fields().sku(), product));
        return bySku;
    }

    private NewProduct wanted(Row row, ProductRow present) {
        NewProduct given = row.product();
        return describes
                ? given
                : new NewProduct(
                        given.sku(),
                        given.name(),
                        present.fields().description(),
                        given.priceMinor(),
                        given.currency(),
                        given.stock());
    }

    private void apply(Row row, @Nullable ProductRow present) {
        NewProduct wanted = present == null ? row.product() : wanted(row, present);
        Change change =
                present == null ? Change.CREATED : wanted.equals(present.fields()) ? Change.UNCHANGED : Change.UPDATED;
        if (present == null) {
            if (writes()) {
                changes.create(wanted);
            }
        } else if (change == Change.UPDATED) {
            ProductChanges.conflict(present, wanted)
                    .ifPresent(problem -> file.faults().add(row.number(), problem));
            if (writes()) {
                changes.update(present, wanted);
            }
        }
        counts.merge(change, 1, Integer::sum);
        if (shown.size() < ImportResult.ROWS_SHOWN) {
            shown.add(new ImportedRow(
                    row.number(),
                    change,
                    wanted.sku(),
                    wanted.name(),
                    wanted.priceMinor(),
                    wanted.currency(),
                    wanted.stock(),
                    present == null ? null : present.fields().stock()));
        }
    }
}
