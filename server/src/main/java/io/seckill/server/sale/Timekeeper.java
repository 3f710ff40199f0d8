package io.seckill.server.sale;

import io.seckill.server.ledger.EventKind;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Isolation;
import io.seckill.server.stock.GateKeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Does for the live sales what nobody's request does. */
public final class Timekeeper {
    private final Database database;
    private final Clock clock;
    private final Ledger ledger;
    private final GateKeeper keeper;
    private final Endings endings;
    private final Isolation openings;
    private final Isolation steps;

    public Timekeeper(Database database, Clock clock, Ledger ledger, GateKeeper keeper, Endings endings, Desk desk) {
        this.database = database;
        this.clock = clock;
        this.ledger = ledger;
        this.keeper = keeper;
        this.endings = endings;
        openings = desk.isolation("Opening the sale", 1);
        steps = desk.isolation("Ending the sale or serving its waitlist", 3);
    }

    public void tick() {
        long nowMillis = clock.millis();
        steps.each(sales("phase = 'closing' OR phase = 'live' AND ends_at <= " + nowMillis), endings::shutGate);
        steps.each(sales("phase = 'waitlist' AND waitlist_ends_at <= " + nowMillis), endings::closeWaitlist);
        steps.each(
                sales("phase = 'live' AND last_place > 0 AND available > 0 AND allocation = 'first_come'"),
                this::feedWaitlist);
        List<Long> opened =
                new ArrayList<>(sales("phase = 'live' AND NOT announced AND NOT paused AND starts_at <= " + nowMillis));
        Set<Long> apart = Set.copyOf(openings.suspects());
        openings.each(apart, saleId -> announce(List.of(saleId)));
        opened.removeAll(apart);
        try {
            announce(opened);
        } catch (RuntimeException e) {
            openings.blame(opened, e);
        }
    }

    private void announce(List<Long> saleIds) {
        if (!saleIds.isEmpty()) {
            ledger.transaction(books -> {
                books.lockSales(saleIds);
                for (long saleId : saleIds) {
                    if (books.sql().update("UPDATE sales SET announced = TRUE WHERE id = ? AND NOT announced", saleId)
                            == 1) {
                        books.find(saleId).ifPresent(sale -> books.note(EventKind.SALE_OPENED, sale, 0, 0, null));
                    }
                }
                return saleIds;
            });
        }
    }

    /** Units reach the gate past a waitlist when they come back in ones, or just before a shopper's joining is stored. */
    private void feedWaitlist(long saleId) {
        database.call(sql -> SaleRow.find(sql, saleId))
                .ifPresent(sale -> database.ids(
                                "SELECT quantity FROM waitlist WHERE sale_id = ? AND quantity <= ? ORDER BY place LIMIT 1",
                                saleId,
                                sale.available())
                        .forEach(wanted -> keeper.reclaim(sale, wanted.intValue())));
    }

    private List<Long> sales(String condition) {
        return database.ids("SELECT id FROM sales WHERE " + condition + " LIMIT 200");
    }
}
