package io.seckill.server.sale;

import io.seckill.server.ledger.EventKind;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Platform;
import io.seckill.server.stock.GateKeeper;
import java.util.List;

/** Does for the live sales what nobody's request does. */
public final class Timekeeper {
    private final Platform platform;
    private final Ledger ledger;
    private final GateKeeper keeper;
    private final Endings endings;

    public Timekeeper(Platform platform, Ledger ledger, GateKeeper keeper, Endings endings) {
        this.platform = platform;
        this.ledger = ledger;
        this.keeper = keeper;
        this.endings = endings;
    }

    public void tick() {
        long nowMillis = platform.clock().millis();
        announce(sales("phase = 'live' AND NOT announced AND NOT paused AND starts_at <= " + nowMillis));
        sales("phase = 'closing' OR phase = 'live' AND ends_at <= " + nowMillis)
                .forEach(sale -> endings.shutGate(sale.id()));
        sales("phase = 'live' AND last_place > 0 AND available > 0 AND allocation = 'first_come'")
                .forEach(this::feedWaitlist);
    }

    private void announce(List<SaleRow> opened) {
        if (!opened.isEmpty()) {
            ledger.transaction(books -> {
                books.lockSales(opened.stream().map(SaleRow::id).toList());
                for (SaleRow sale : opened) {
                    if (books.sql()
                                    .update(
                                            "UPDATE sales SET announced = TRUE WHERE id = ? AND NOT announced",
                                            sale.id())
                            == 1) {
                        books.note(EventKind.SALE_OPENED, sale, 0, 0, null);
                    }
                }
                return opened;
            });
        }
    }

    /** Units reach the gate past a waitlist when they come back in ones, or just before a shopper's joining is stored. */
    private void feedWaitlist(SaleRow sale) {
        long wanted = platform.database()
                .call(sql -> sql.number(
                        "SELECT quantity FROM waitlist WHERE sale_id = ? AND quantity <= ? ORDER BY place LIMIT 1",
                        sale.id(),
                        sale.available()));
        if (wanted > 0) {
            keeper.reclaim(sale, (int) wanted);
        }
    }

    private List<SaleRow> sales(String condition) {
        return platform.database()
                .call(sql -> sql.list("SELECT * FROM sales WHERE " + condition + " LIMIT 200", SaleRow::read));
    }
}
