package io.seckill.server.ledger;

import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs transactions on the books, and has the gates told of what they changed. */
public final class Ledger {
    /** The {@link Revisions} topic of sales' terms and of what they show of their products. */
    public static final String SALES_TOPIC = "sales";

    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

    /** How changes reach the gates: as text in {@code gate_changes}, which is handed over after the commit. */
    public interface GateFeed {
        String encode(List<Change> changes);

        /** Gives the gate these changes, after any earlier ones that it lacks. */
        void handOver(News news);
    }

    /** A row of {@code gate_changes}. */
    public record News(long gateId, long number, String content) {}

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final GateFeed gates;

    public Ledger(Database database, Clock clock, Revisions revisions, GateFeed gates) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        this.gates = gates;
    }

    /** Runs with one sale's books locked; 404 if there is no such sale. */
    public <T extends @Nullable Object> T onSale(long saleId, BiFunction<Books, SaleRow, T> work) {
        return transaction(books -> {
            books.lockSales(List.of(saleId));
            return work.apply(books, books.find(saleId).orElseThrow(() -> Refusal.notFound("sale")));
        });
    }

    /** Long work as many short transactions, for as long as the step says that there is more. */
    public void repeatOnSale(long saleId, BiFunction<Books, SaleRow, Boolean> step) {
        boolean more = true;
        while (more) {
            more = onSale(saleId, step);
        }
    }

    /** The work locks what it needs, once. It may be run again, as in {@link Database#transaction}. */
    public <T extends @Nullable Object> T transaction(Function<Books, T> work) {
        return transaction(work, Runnable::run);
    }

    /** Once it has committed, the teller gets the task of telling the gates, which awaits. */
    public <T extends @Nullable Object> T transaction(Function<Books, T> work, Executor teller) {
        List<News> news = new ArrayList<>();
        AtomicBoolean republished = new AtomicBoolean();
        T result = database.transaction(sql -> {
            Books books = new Books(sql, clock.millis());
            T value = work.apply(books);
            news.clear();
            news.addAll(books.finish(gates));
            republished.set(books.republishes());
            return value;
        });
        teller.execute(() -> tell(news, republished.get()));
        return result;
    }

    private void tell(List<News> news, boolean republished) {
        try {
            news.forEach(gates::handOver);
        } catch (Outage e) {
            LOG.debug("The sweep will tell the gate later", e);
        }
        if (republished) {
            revisions.refresh();
        }
    }

    /** Has every node show these products' sales afresh. Call it last in the transaction that edits the products. */
    public static void republishProducts(Sql sql, Collection<Long> productIds) {
        List<Long> saleIds = productIds.isEmpty()
                ? List.of()
                : sql.list("SELECT id FROM sales WHERE product_id IN " + Sql.in(productIds), row -> row.getLong(1));
        republish(sql, saleIds);
    }

    static void republish(Sql sql, Collection<Long> saleIds) {
        if (!saleIds.isEmpty()) {
            sql.list(
                    "SELECT id FROM sales WHERE id IN " + Sql.in(saleIds) + " ORDER BY id FOR UPDATE",
                    row -> row.getLong(1));
            sql.update(
                    "UPDATE sales SET revision = ? WHERE id IN " + Sql.in(saleIds), Revisions.raise(sql, SALES_TOPIC));
        }
    }
}
