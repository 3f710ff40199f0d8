package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.product.NewProduct;
import io.seckill.server.books.Account;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One transaction's changes to products, written many to a statement. Each change of stock gets its movement. */
final class ProductChanges {
    private final Sql sql;
    private final Clock clock;
    private final long nowMillis;
    private final List<Object[]> created = new ArrayList<>();
    private final List<Object[]> updated = new ArrayList<>();
    private final List<Object[]> movements = new ArrayList<>();
    private final List<Long> shownAnew = new ArrayList<>();
    private final List<Long> renamed = new ArrayList<>();

    /** From an article that a product has left to the one that it joined, where the first has pictures. */
    private final Map<Long, Long> moved = new LinkedHashMap<>();

    ProductChanges(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
        nowMillis = clock.millis();
    }

    /** Why the product's sales forbid the change, if they do. */
    static Optional<Problem> conflict(ProductRow present, NewProduct wanted) {
        String currency = present.fields().currency();
        if (present.onSale() && !wanted.currency().equals(currency)) {
            String detail = "currency must stay " + currency + " while a sale has this product's units";
            return Optional.of(Problem.of(ErrorCode.WRONG_STATE, detail, "currency"));
        }
        if (wanted.stock() < present.frozen()) {
            String detail = "stock must be at least the " + present.frozen() + " units that are frozen in sales";
            return Optional.of(Problem.of(ErrorCode.NOT_ENOUGH_STOCK, detail, "stock"));
        }
        return Optional.empty();
    }

    long create(NewProduct product, Place place) {
        long id = Ids.next();
        created.add(columns(id, product, 0, place));
        move(id, product.stock());
        return id;
    }

    /** The row must have been read under its lock. */
    void update(ProductRow present, NewProduct wanted, Place place) {
        NewProduct before = present.fields();
        updated.add(columns(present.id(), wanted, present.frozen(), place));
        if (place.articleId() != present.place().articleId()
                && !present.pictureUrls().isEmpty()) {
            moved.put(present.place().articleId(), place.articleId());
        }
        move(present.id(), wanted.stock() - before.stock());
        boolean isRenamed = !wanted.sku().equals(before.sku()) || !wanted.name().equals(before.name());
        if (isRenamed) {
            renamed.add(present.id());
        }
        if (isRenamed
                || !place.equals(present.place())
                || !wanted.description().equals(before.description())
                || wanted.priceMinor() != before.priceMinor()
                || !wanted.currency().equals(before.currency())) {
            shownAnew.add(present.id());
        }
    }

    /** Writes what has gathered, which keeps memory flat in a long import. */
    void flush() {
        String insert =
                "INSERT INTO products (id, sku, name, description, price_minor, currency, available, grouped_in, position, size, colour)";
        sql.insertAll(insert, created, "");
        // The id is the first key tried, so a SKU that another product has still fails as a duplicate.
        sql.insertAll(
                insert,
                updated,
                "ON DUPLICATE KEY UPDATE sku = VALUES(sku), name = VALUES(name), description = VALUES(description),"
                        + " price_minor = VALUES(price_minor), currency = VALUES(currency), available = VALUES(available),"
                        + " grouped_in = VALUES(grouped_in), position = VALUES(position), size = VALUES(size), colour = VALUES(colour)");
        sql.insertAll("INSERT INTO stock_movements (at, product_id, source, target, units)", movements, "");
        created.clear();
        updated.clear();
        movements.clear();
    }

    /** The last step of the transaction. */
    void finish() {
        flush();
        moved.forEach((from, to) -> shownAnew.addAll(Gallery.follow(sql, from, to)));
        Ledger.republishProducts(sql, shownAnew);
        SoldAs.follow(sql, renamed, clock.millis());
    }

    private static Object[] columns(long id, NewProduct product, int frozen, Place place) {
        return new Object[] {
            id,
            product.sku(),
            product.name(),
            product.description(),
            product.priceMinor(),
            product.currency(),
            product.stock() - frozen,
            place.articleId() == Ids.NONE ? id : place.articleId(),
            place.position(),
            place.options().size(),
            place.options().colour()
        };
    }

    private void move(long productId, int units) {
        if (units > 0) {
            movements.add(new Object[] {nowMillis, productId, Account.OUTSIDE, Account.PRODUCT, units});
        } else if (units < 0) {
            movements.add(new Object[] {nowMillis, productId, Account.PRODUCT, Account.OUTSIDE, -units});
        }
    }
}
