package io.seckill.server.sale;

import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.Pulse;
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
        long nowMillis = Pulse.accountedMillis(database, clock);
        steps.each(sales("phase = 'closing' OR phase = 'live' AND ends_at <= " + nowMillis), endings::shutGate);
        steps.each(sales("phase = 'waitlist' AND waitlist_ends_at <= " + nowMillis), endings::closeWaitlist);
        steps.each(
                sales("phase = 'live' AND last_place > 0 AND available > 0 AND EXISTS"
                        + " (SELECT 1 FROM waitlist w WHERE w.sale_id = sales.id)"),
                saleId -> keeper.serveWaitlist(saleId, false));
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
                        books.find(saleId).ifPresent(sale -> books.note(WebhookEvent.SALE_OPENED, sale, 0, 0, null));
                    }
                }
                return saleIds;
            });
        }
    }

    private List<Long> sales(String condition) {
        return database.ids("SELECT id FROM sales WHERE " + condition + " LIMIT 200");
    }
}
