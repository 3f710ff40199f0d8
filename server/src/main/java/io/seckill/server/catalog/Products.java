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
import java.util.List;
import java.util.function.Function;

/** Creates, edits and finds products. Calls await. */
public record Products(Database database, Clock clock, Revisions revisions) {

    public Product create(NewProduct given) {
        NewProduct product = Fields.checked(given);
        return transaction(sql -> {
            ProductChanges changes = new ProductChanges(sql, clock);
            long id = changes.create(product, Place.ALONE);
            changes.finish();
            return load(sql, id).show();
        });
    }

    Product get(long id) {
        return database.call(sql -> load(sql, id)).show();
    }

    /** Newest first, from below the id {@code before}. */
    List<Product> search(Search search, long before, int limit) {
        // Ids first, so that the rows which are passed over are not read whole.
        List<Long> ids = database.ids(
                "SELECT p.id FROM products p WHERE p.id < " + before + search.condition() + " ORDER BY p.id DESC LIMIT "
                        + limit,
                search.arguments());
        return ids.isEmpty()
                ? List.of()
                : database.call(sql -> ProductRow.where(sql, "p.id IN " + Sql.in(ids) + " ORDER BY p.id DESC")).stream()
                        .map(ProductRow::show)
                        .toList();
    }

    Product edit(long id, ProductEdit edit) {
        return transaction(sql -> {
            ProductRow present = ProductRow.locked(sql, List.of(id)).stream()
                    .findFirst()
                    .orElseThrow(() -> Refusal.notFound("product"));
            ProductChanges changes = new ProductChanges(sql, clock);
            changes.update(present, apply(sql, present, edit), present.place());
            changes.finish();
            return load(sql, id).show();
        });
    }

    /** Checks an edit of a locked product, archives or restores it, and gives the fields that it is to have. */
    static NewProduct apply(Sql sql, ProductRow present, ProductEdit edit) {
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
            sql.update("UPDATE products SET archived = ? WHERE id = ?", edit.archived(), present.id());
        }
        return wanted;
    }

    /** Has this node show the change before it answers. */
    <T> T transaction(Function<Sql, T> work) {
        try {
            T result = database.transaction(work);
            revisions.refresh();
            return result;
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
