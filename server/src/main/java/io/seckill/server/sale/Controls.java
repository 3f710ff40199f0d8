package io.seckill.server.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Problem;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.StockChange;
import io.seckill.server.books.Phase;
import io.seckill.server.books.Supply;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.GateKeeper;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A sale's life once it is scheduled: preloading, pausing and changing its stock. Calls await. */
public record Controls(Clock clock, Ledger ledger, GateKeeper keeper) {
    private static final Logger LOG = LoggerFactory.getLogger(Controls.class);

    /** So that a sale which starts at once can be bought as soon as its creation is answered. */
    public void preloadIfDue(SaleRow sale) {
        if (sale.phase() == Phase.LIVE
                && sale.policy().gated()
                && sale.opensAt() < clock.millis() + GateKeeper.PRELOAD.toMillis()) {
            try {
                keeper.preload(sale.gateId());
            } catch (Outage e) {
                LOG.debug("The sale is stored, and its gate will be built when Redis is back", e);
            }
        }
    }

    void preload(List<Long> saleIds) {
        ledger.transaction(books -> lockRunning(books, saleIds)).stream()
                .filter(sale -> sale.policy().gated())
                .map(SaleRow::gateId)
                .distinct()
                .forEach(keeper::preload);
    }

    /** All at one instant. It succeeds only once the gates know. */
    void setPaused(List<Long> saleIds, boolean paused) {
        if (!paused) {
            // While the pause still keeps the public from the units that came back during it.
            ledger.transaction(books -> lockRunning(books, saleIds)).stream()
                    .filter(sale -> sale.paused() && sale.waitlistEndsAt() != null)
                    .forEach(sale -> keeper.serveWaitlist(sale.id(), true));
        }
        List<SaleRow> changed = ledger.transaction(books -> {
            List<SaleRow> sales = lockRunning(books, saleIds);
            books.sql().update("UPDATE sales SET paused = ? WHERE id IN " + Sql.in(saleIds), paused);
            sales.forEach(sale -> books.publish(sale.id()));
            return sales;
        });
        changed.stream().map(SaleRow::gateId).distinct().forEach(keeper::confirm);
    }

    private static List<SaleRow> lockRunning(Books books, List<Long> saleIds) {
        books.lockSales(saleIds);
        List<SaleRow> sales = saleIds.stream()
                .map(id -> books.find(id).orElseThrow(() -> Refusal.notFound("sale")))
                .toList();
        sales.forEach(sale -> refuse(Supply.whyNotRunning(sale, books.nowMillis())));
        return sales;
    }

    void changeStock(long saleId, StockChange change) {
        if (change.delta() == 0) {
            throw Refusal.badField("delta", "must not be 0");
        }
        String operation = change.operationId() == null
                ? UUID.randomUUID().toString()
                : UUID.nameUUIDFromBytes((change.delta() + ":" + change.operationId()).getBytes(UTF_8))
                        .toString();
        Optional<SaleRow> forTheGate = ledger.onSale(saleId, (books, sale) -> {
            if (Intake.knows(books.sql(), saleId, operation)) {
                return Optional.empty();
            }
            refuse(Supply.whyFixed(sale, change.delta(), books.nowMillis()));
            if (change.delta() > NewSale.MAX_STOCK - sale.stock()) {
                throw Refusal.badField("delta", "would take the stock over " + NewSale.MAX_STOCK);
            } else if (change.delta() > 0) {
                books.stock(sale, change.delta(), operation);
            } else if (books.gate(sale).loaded() && !sale.pastGate()) {
                return Optional.of(sale);
            } else {
                books.apply(sale, Supply.remove(books.of(sale), -change.delta(), operation));
            }
            return Optional.empty();
        });
        forTheGate.ifPresent(sale -> keeper.withdraw(sale, -change.delta(), operation));
    }

    private static void refuse(@Nullable Problem problem) {
        if (problem != null) {
            throw new Refusal(problem, 1);
        }
    }
}
