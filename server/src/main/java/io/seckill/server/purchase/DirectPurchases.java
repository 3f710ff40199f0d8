package io.seckill.server.purchase;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.Eligibility;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.PastOrder;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.Attempt;
import io.seckill.server.stock.StockViews;
import io.seckill.server.stock.Verdict;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rehearsal pipelines that have no gate: each purchase is a transaction of its own on the same ledger. */
public final class DirectPurchases {
    private static final int OPTIMISTIC_ATTEMPTS = 50;
    /** Fewer than the connections, so that a rehearsal starves nothing real. */
    private static final int AT_ONCE = 8;

    private static final int MAX_WAITING = 16_384;

    private final Database database;
    private final Clock clock;
    private final Ledger ledger;
    private final StockViews views;
    private final Inbox inbox;

    public DirectPurchases(Database database, Clock clock, Ledger ledger, StockViews views, Desk desk) {
        this.database = database;
        this.clock = clock;
        this.ledger = ledger;
        this.views = views;
        inbox = desk.inbox(AT_ONCE, MAX_WAITING);
        desk.every("direct-stock", Duration.ofMillis(100), this::refreshCachedReads);
    }

    private void refreshCachedReads() {
        for (SaleRow sale : views.current()) {
            if (!sale.policy().gated() && sale.policy().cachesReads()) {
                views.show(sale, database.call(sql ->
                        (int) sql.number("SELECT available FROM sales WHERE id = ?", sale.id())));
            }
        }
    }

    Future<Verdict> buy(Attempt asked, boolean byVersion) {
        return inbox.submit(() -> {
            for (int attempt = 0; attempt < OPTIMISTIC_ATTEMPTS; attempt++) {
                Verdict verdict = attempt(asked, byVersion);
                if (verdict != null) {
                    return verdict;
                }
            }
            return new Verdict.Refused(ErrorCode.OVERLOADED);
        });
    }

    /** Null if the pipeline is optimistic and another writer came first. */
    private @Nullable Verdict attempt(Attempt asked, boolean byVersion) {
        long saleId = asked.sale().id();
        // Read with no lock first, so that a sold-out crowd does not queue for the row.
        SaleRow seen = database.call(sql -> SaleRow.find(sql, saleId)).orElseThrow(() -> Refusal.notFound("sale"));
        if (byVersion || refusal(seen, 0, asked) != null) {
            Verdict verdict = database.call(sql -> verdictWithoutBuying(sql, seen, asked));
            if (verdict != null) {
                return verdict;
            }
        }
        return ledger.transaction(books -> {
            if (byVersion) {
                return claims(books.sql(), seen) ? sell(books, seen, asked) : null;
            }
            books.lock(List.of(seen.gateId()), List.of(saleId));
            SaleRow sale = books.find(saleId).orElseThrow(() -> Refusal.notFound("sale"));
            Verdict verdict = verdictWithoutBuying(books.sql(), sale, asked);
            return verdict != null ? verdict : sell(books, sale, asked);
        });
    }

    /**
     * The guarded write, which is the first thing to lock anything. Every order raises the version, so all that was
     * read since {@code seen} still stands if it succeeds.
     */
    private static boolean claims(Sql sql, SaleRow seen) {
        int matched = sql.update(
                "UPDATE sales SET version = version + 1 WHERE id = ? AND version = ? AND phase = ? AND paused = ?",
                seen.id(),
                seen.version(),
                seen.phase(),
                seen.paused());
        // Whoever holds the books has read the sale and is about to write it. Waiting for them would be a deadlock.
        return matched == 1
                && sql.number("SELECT id FROM gates WHERE id = ? FOR UPDATE SKIP LOCKED", seen.gateId()) != 0;
    }

    private static Verdict sell(Books books, SaleRow sale, Attempt asked) {
        OrderId id = OrderId.of(sale.id(), 0, (int) sale.version(), OrderId.tail(0));
        Intake.storeOne(
                books,
                sale,
                new Entry.Reservation(
                        id,
                        asked.shopperId(),
                        asked.quantity(),
                        false,
                        asked.key(),
                        sale.ownPriceOf(sale.priceMinor())));
        return new Verdict.Won(id, OrderStatus.HELD);
    }

    private @Nullable Verdict verdictWithoutBuying(Sql sql, SaleRow sale, Attempt asked) {
        List<PastOrder> earlier = PastOrder.of(sql, List.of(asked.shopperId()), List.of(sale.id()));
        return PastOrder.repeated(earlier, asked.key())
                .<Verdict>map(order -> new Verdict.Repeat(order.id(), order.status()))
                .orElse(refusal(sale, PastOrder.lapses(earlier), asked));
    }

    private @Nullable Verdict refusal(SaleRow sale, int lapses, Attempt asked) {
        Eligibility.Answer answer = Eligibility.toBuy(
                        sale,
                        sale.available(),
                        false,
                        Eligibility.Limits.NONE,
                        new Eligibility.Standing(lapses, 0, 0),
                        asked.quantity(),
                        false,
                        clock.millis())
                .atPrice(sale, asked.seenPriceMinor());
        return answer instanceof Eligibility.Answer.No(ErrorCode code) ? new Verdict.Refused(code) : null;
    }
}
