package io.seckill.server.rehearsal;

import io.seckill.model.Ids;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.RehearsalTally;
import io.seckill.model.sale.SaleAccess;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Controls;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Planner;
import io.seckill.server.sale.Terms;
import io.seckill.server.stock.GateKeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Creates and deletes rehearsals. A rehearsal is a sale with no product; its id is the sale's under another prefix. */
public record Rehearsals(Database database, Clock clock, Ledger ledger, Controls controls, GateKeeper keeper) {
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final long PRICE_MINOR = 100;

    public Rehearsal create(NewRehearsal plan) {
        if (plan.allocation() != Allocation.FIRST_COME && !plan.pipeline().usesGate()) {
            throw Refusal.badField("pipeline", "must be queued or batched in a draw or a fair start");
        }
        long id = Ids.next();
        // A little in the past, so that it is open on every clock at once.
        Instant opening = clock.instant().minusSeconds(60);
        boolean fair = plan.allocation() == Allocation.FAIR_START;
        Instant start = fair ? clock.instant().plusSeconds(plan.lobbySeconds()) : opening;
        NewSale terms = new NewSale(
                "",
                PRICE_MINOR,
                plan.stock(),
                start,
                start.plus(LIFETIME),
                "UTC",
                plan.maxQuantity(),
                plan.paymentWindowSeconds(),
                3,
                plan.captcha(),
                false,
                null,
                null,
                false,
                false,
                plan.allocation(),
                false,
                null,
                null,
                null,
                SaleAccess.OPEN,
                fair ? opening : null,
                fair ? plan.claimSeconds() : null);
        controls.preloadIfDue(ledger.transaction(books -> {
            Terms.insert(
                    books.sql(), id, Planner.newGate(books, id).id(), terms, "USD", plan.pipeline(), plan.shoppers());
            return Planner.goLive(books, id, plan.stock());
        }));
        return show(load(id).row());
    }

    /** 404 unless the id is a rehearsal's. */
    public Listing load(long id) {
        return database
                .call(sql -> Listing.where(sql, "s.id = ? AND s.rehearsal_shoppers > 0 AND s.phase <> 'deleted'", id))
                .stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("rehearsal"));
    }

    List<Rehearsal> list(long beforeId, int most) {
        return database.call(sql -> sql.list(
                "SELECT * FROM sales WHERE rehearsal_shoppers > 0 AND phase <> 'deleted' AND id < ? ORDER BY id DESC LIMIT ?",
                row -> show(SaleRow.read(row)),
                beforeId,
                most));
    }

    RehearsalTally tally(long id) {
        SaleRow sale = load(id).row();
        // An order bears the time at which the gate accepted it; its movement, that of the transaction which stored it.
        String lastOrderAt = sale.allocation() != Allocation.FIRST_COME
                ? "MAX(created_at)"
                : "(SELECT MAX(at) FROM stock_movements WHERE sale_id = " + sale.id() + " AND target = 'held')";
        return database.call(sql -> sql.first(
                        "SELECT COUNT(*), SUM(status IN ('cancelled', 'expired')), " + lastOrderAt
                                + " FROM orders WHERE sale_id = ? AND status <> 'rejected'",
                        row -> new RehearsalTally(
                                clock.instant(),
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(1) == 0 ? null : Instant.ofEpochMilli(row.getLong(3))),
                        sale.id()))
                .orElseThrow();
    }

    /** A shopper's number is their row in the list of shoppers, counted from 1. */
    record Winner(long shopper, int quantity, long serial) {}

    List<Winner> winners(long saleId, long afterSerial, int most) {
        return database.call(sql -> sql.list(
                "SELECT shopper_id, quantity, serial FROM orders WHERE sale_id = ? AND serial > ? AND status IN ('held', 'paid') ORDER BY serial LIMIT ?",
                row -> new Winner(row.getLong(1), row.getInt(2), row.getLong(3)),
                saleId,
                afterSerial,
                most));
    }

    /** It is gone for every caller at once; {@link #sweep} removes its rows. */
    public void delete(long id) {
        ledger.onSale(load(id).row().id(), (books, sale) -> {
            books.sql().update("UPDATE sales SET phase = 'deleted' WHERE id = ?", id);
            return books.publish(id);
        });
    }

    /** Deletes rehearsals that were forgotten, and clears away what deleted ones left. */
    public void sweep() {
        Job.forEach(
                database.ids(
                        "SELECT id FROM sales WHERE phase = 'closed' AND rehearsal_shoppers > 0 AND ends_at < ?",
                        clock.millis() - GateKeeper.LINGER.toMillis()),
                this::delete);
        Job.forEach(
                database.ids("SELECT id FROM sales WHERE phase = 'deleted' AND rehearsal_shoppers > 0 AND stock > 0"),
                id -> {
                    keeper.retire(id);
                    database.call(Rehearsals::tablesWithSaleId)
                            .forEach(table -> database.deleteAll(table + " WHERE sale_id = ?", id));
                    database.update(
                            "UPDATE sales SET stock = 0, available = 0, held = 0, paid = 0, returned = 0 WHERE id = ?",
                            id);
                });
    }

    /** Asked of the schema, so that a feature which adds a table of sales' data need not be known here. */
    private static List<String> tablesWithSaleId(Sql sql) {
        return sql.list(
                "SELECT table_name FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'sale_id'",
                row -> row.getString(1));
    }

    private static Rehearsal show(SaleRow sale) {
        return new Rehearsal(
                Ids.REHEARSAL.format(sale.id()),
                Ids.SALE.format(sale.id()),
                sale.stock(),
                sale.rehearsalShoppers(),
                sale.pipeline(),
                Instant.ofEpochMilli(sale.endsAt()));
    }
}
