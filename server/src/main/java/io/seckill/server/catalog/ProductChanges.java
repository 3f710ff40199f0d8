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
import java.util.List;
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

    long create(NewProduct product) {
        long id = Ids.next();
        created.add(columns(id, product, 0));
        move(id, product.stock());
        return id;
    }

    /** The row must have been read under its lock. */
    void update(ProductRow present, NewProduct wanted) {
        NewProduct before = present.fields();
        updated.add(columns(present.id(), wanted, present.frozen()));
        move(present.id(), wanted.stock() - before.stock());
        boolean isRenamed = !wanted.sku().equals(before.sku()) || !wanted.name().equals(before.name());
        if (isRenamed) {
            renamed.add(present.id());
        }
        if (isRenamed
                || !wanted.description().equals(before.description())
                || wanted.priceMinor() != before.priceMinor()
                || !wanted.currency().equals(before.currency())) {
            shownAnew.add(present.id());
        }
    }

    /** Writes what has gathered, which keeps memory flat in a long import. */
    void flush() {
        String insert = "INSERT INTO products (id, sku, name, description, price_minor, currency, available)";
        sql.insertAll(insert, created, "");
        // The id is the first key tried, so a SKU that another product has still fails as a duplicate.
        sql.insertAll(
                insert,
                updated,
                "ON DUPLICATE KEY UPDATE sku = VALUES(sku), name = VALUES(name), description = VALUES(description),"
                        + " price_minor = VALUES(price_minor), currency = VALUES(currency), available = VALUES(available)");
        sql.insertAll("INSERT INTO stock_movements (at, product_id, source, target, units)", movements, "");
        created.clear();
        updated.clear();
        movements.clear();
    }

    /** The last step of the transaction. */
    void finish() {
        flush();
        Ledger.republishProducts(sql, shownAnew);
        SoldAs.follow(sql, renamed, clock.millis());
    }

    private static Object[] columns(long id, NewProduct product, int frozen) {
        return new Object[] {
            id,
            product.sku(),
            product.name(),
            product.description(),
            product.priceMinor(),
            product.currency(),
            product.stock() - frozen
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
