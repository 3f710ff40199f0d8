package io.seckill.server.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.ImportResult.Change;
import io.seckill.model.product.ImportResult.ImportedRow;
import io.seckill.model.product.NewProduct;
import io.seckill.server.catalog.ProductFile.Row;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass of a file over the products, matched by SKU, inside one transaction. */
final class Import {
    private static final int BATCH_ROWS = 1000;

    private final Sql sql;
    private final ProductFile file;
    private final boolean preview;
    private final ProductChanges changes;
    private final Map<Change, Integer> counts = new EnumMap<>(Change.class);
    private final Map<Change, List<ImportedRow>> shown = new EnumMap<>(Change.class);

    /** The articles that the file's own have become, so that one which it splits in two is not found twice. */
    private final Set<Long> taken = new HashSet<>();

    Import(Sql sql, Clock clock, ProductFile file, boolean preview) {
        this.sql = sql;
        this.file = file;
        this.preview = preview;
        changes = new ProductChanges(sql, clock);
    }

    /** A faulty file is read to its end, so that one answer names all there is to mend, and is then refused. */
    ImportResult run() {
        List<List<Row>> articles = file.articles();
        int rows = 0;
        for (int from = 0, to = 0; from < articles.size(); from = to) {
            for (int start = rows; to < articles.size() && rows - start < BATCH_ROWS; to++) {
                rows += articles.get(to).size();
            }
            apply(articles.subList(from, to));
            changes.flush();
        }
        if (file.faults().any()) {
            throw file.faults().refusal();
        }
        changes.finish();
        return new ImportResult(
                rows,
                counts.getOrDefault(Change.CREATED, 0),
                counts.getOrDefault(Change.UPDATED, 0),
                counts.getOrDefault(Change.UNCHANGED, 0),
                preview,
                file.ignored(),
                Stream.of(Change.UPDATED, Change.CREATED, Change.UNCHANGED)
                        .flatMap(change -> shown.getOrDefault(change, List.of()).stream())
                        .limit(ImportResult.ROWS_SHOWN)
                        .sorted(Comparator.comparingInt(ImportedRow::row))
                        .toList(),
                articles.size(),
                file.remarks());
    }

    private boolean writes() {
        return !preview && !file.faults().any();
    }

    private void apply(List<List<Row>> articles) {
        List<Row> rows = articles.stream().flatMap(List::stream).toList();
        Map<String, ProductRow> present = bySku(ProductRow.where(
                sql,
                "p.sku IN (" + "?,".repeat(rows.size() - 1) + "?)",
                rows.stream().map(Row::sku).toArray()));
        Map<Long, List<ProductRow>> members = members(rows, present);
        Map<String, Place> places = new HashMap<>();
        for (List<Row> variants : articles) {
            if (variants.getFirst().options() != null) {
                place(variants, present, members, places);
            }
        }
        lockChanging(rows, present, places);
        rows.forEach(row -> apply(row, present.get(row.sku()), places.get(row.sku())));
    }

    /** The variants of each article that the rows may join. */
    private Map<Long, List<ProductRow>> members(List<Row> rows, Map<String, ProductRow> present) {
        Set<Long> articleIds = rows.stream()
                .filter(row -> row.options() != null)
                .flatMap(row -> Stream.ofNullable(present.get(row.sku())))
                .map(product -> product.place().articleId())
                .collect(Collectors.toSet());
        return articleIds.isEmpty()
                ? Map.of()
                : ProductRow.where(sql, "p.article_id IN " + Sql.in(articleIds)).stream()
                        .collect(
                                Collectors.groupingBy(product -> product.place().articleId()));
    }

    /** The variants go to the article of the first that is known. Those that are new to it stand after its others. */
    private void place(
            List<Row> variants,
            Map<String, ProductRow> present,
            Map<Long, List<ProductRow>> members,
            Map<String, Place> places) {
        long articleId = variants.stream()
                .flatMap(row -> Stream.ofNullable(present.get(row.sku())))
                .map(product -> product.place().articleId())
                .filter(id -> !taken.contains(id))
                .findFirst()
                .orElseGet(Ids::next);
        taken.add(articleId);
        List<ProductRow> before = members.getOrDefault(articleId, List.of());
        Lineup lineup = new Lineup(before);
        before.stream().filter(product -> !file.lists(product.fields().sku())).forEach(product -> lineup.keep(product));
        for (Row row : variants) {
            ProductRow product = present.get(row.sku());
            Place place = lineup.place(articleId, product, requireNonNull(row.options()));
            places.put(row.sku(), place);
            lineup.add(row.sku(), place.options(), product != null && product.archived())
                    .ifPresent(problem -> file.faults().add(row.number(), problem));
        }
    }

    /** Only products that will change are locked, so importing a file again holds up no sale. */
    private void lockChanging(List<Row> rows, Map<String, ProductRow> present, Map<String, Place> places) {
        Set<Long> changing = new HashSet<>();
        for (Row row : rows) {
            ProductRow product = present.get(row.sku());
            if (product != null && !product.is(wanted(row, product), places.getOrDefault(row.sku(), product.place()))) {
                changing.add(product.id());
            }
        }
        if (!changing.isEmpty() && writes()) {
            // Read again under the lock, since units may have been frozen meanwhile.
            present.values().removeIf(product -> changing.contains(product.id()));
            present.putAll(bySku(ProductRow.locked(sql, changing)));
        }
    }

    private static Map<String, ProductRow> bySku(List<ProductRow> products) {
        Map<String, ProductRow> bySku = new HashMap<>();
        products.forEach(product -> bySku.put(product.fields().sku(), product));
        return bySku;
    }

    private NewProduct wanted(Row row, @Nullable ProductRow present) {
        NewProduct before = present == null ? null : present.fields();
        int stock = before == null
                ? requireNonNullElse(row.stock(), 0)
                : row.stock() == null || file.keepsStock() ? before.stock() : row.stock();
        return new NewProduct(
                row.sku(),
                row.name(),
                requireNonNullElse(row.description(), before == null ? "" : before.description()),
                row.priceMinor(),
                row.currency(),
                stock);
    }

    private void apply(Row row, @Nullable ProductRow present, @Nullable Place given) {
        NewProduct wanted = wanted(row, present);
        Place place = requireNonNullElse(given, present == null ? Place.ALONE : present.place());
        Change change =
                present == null ? Change.CREATED : present.is(wanted, place) ? Change.UNCHANGED : Change.UPDATED;
        if (present == null) {
            if (writes()) {
                changes.create(wanted, place);
            }
        } else if (change == Change.UPDATED) {
            ProductChanges.conflict(present, wanted)
                    .ifPresent(problem -> file.faults().add(row.number(), problem));
            if (writes()) {
                changes.update(present, wanted, place);
            }
        }
        if (counts.merge(change, 1, Integer::sum) <= ImportResult.ROWS_SHOWN) {
            shown.computeIfAbsent(change, _ -> new ArrayList<>())
                    .add(new ImportedRow(
                            row.number(),
                            change,
                            wanted.sku(),
                            wanted.name(),
                            wanted.priceMinor(),
                            wanted.currency(),
                            wanted.stock(),
                            present == null ? null : present.fields().stock(),
                            place.options().size(),
                            place.options().colour(),
                            present == null ? null : present.show()));
        }
    }
}
