package io.seckill.server.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Creates, edits and finds products. Calls await. */
public record Products(Database database, Clock clock, Revisions revisions) {

    public Product create(NewProduct given) {
        NewProduct product = Fields.checked(given);
        return transaction(sql -> {
            ProductChanges changes = new ProductChanges(sql, clock);
            long id = changes.create(product);
            changes.finish();
            return load(sql, id).show();
        });
    }

    Product get(long id) {
        return database.call(sql -> load(sql, id)).show();
    }

    /** Newest first, from below the id {@code before}; each word must be somewhere in the SKU or the name. */
    List<Product> search(List<String> words, boolean archived, long before, int limit) {
        List<Object> arguments = new ArrayList<>(List.of(before, archived));
        words.forEach(word -> arguments.add("%" + word.replaceAll("[!%_]", "!$0") + "%"));
        arguments.add(limit);
        String condition = "p.id < ? AND p.archived = ?"
                + " AND CONCAT(p.sku, ' ', p.name) COLLATE utf8mb4_general_ci LIKE ? ESCAPE '!'".repeat(words.size())
                + " ORDER BY p.id DESC LIMIT ?";
        return database.call(sql -> ProductRow.where(sql, condition, arguments.toArray())).stream()
                .map(ProductRow::show)
                .toList();
    }

    Product edit(long id, ProductEdit edit) {
        return change(id, (sql, present) -> {
            NewProduct before = present.fields();
            NewProduct wanted = Fields.checked(new NewProduct(
                    requireNonNullElse(edit.sku(), before.sku()),
                    requireNonNullElse(edit.name(), before.name()),
                    requireNonNullElse(edit.description(), before.description()),
                    requireNonNullElse(edit.priceMinor(), before.priceMinor()),
                    requireNonNullElse(edit.currency(), before.currency()),
                    requireNonNullElse(edit.stock(), before.stock())));
            ProductChanges.conflict(present, wanted).ifPresent(problem -> {
                throw new Refusal(problem, 1);
            });
            if (edit.priceMinor() == null && !wanted.currency().equals(before.currency())) {
                throw Refusal.badField(
                        "priceMinor",
                        "must be given with a new currency, since the present price is in " + before.currency());
            }
            if (edit.archived() != null) {
                sql.update("UPDATE products SET archived = ? WHERE id = ?", edit.archived(), id);
            }
            ProductChanges changes = new ProductChanges(sql, clock);
            changes.update(present, wanted);
            changes.finish();
        });
    }

    /** Runs with the product locked, and then has this node show the change. */
    Product change(long id, BiConsumer<Sql, ProductRow> work) {
        Product changed = transaction(sql -> {
            // Read after the lock is won: units pass between a product and a sale only under it.
            sql.number("SELECT id FROM products WHERE id = ? FOR UPDATE", id);
            work.accept(sql, load(sql, id));
            return load(sql, id).show();
        });
        revisions.refresh();
        return changed;
    }

    private Product transaction(Function<Sql, Product> work) {
        try {
            return database.transaction(work);
        } catch (SqlFault e) {
            throw e.isDuplicate()
                    ? new Refusal(Problem.of(ErrorCode.ALREADY_EXISTS, "sku is another product's", "sku"), 1)
                    : e;
        }
    }

    private static ProductRow load(Sql sql, long id) {
        return ProductRow.where(sql, "p.id = ?", id).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("product"));
    }
}
