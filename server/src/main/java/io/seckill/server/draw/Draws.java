package io.seckill.server.draw;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.Ranking;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Phase;
import io.seckill.server.books.Turns;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Seals and draws the sales that have closed. The result is a function of stored data, so a crash resumes to it. */
public record Draws(Database database, Ledger ledger) {
    private static final int RANKS_PER_TRANSACTION = 20_000;

    /** An entry stays in the list whatever becomes of its order after the draw. */
    private static final String LISTED = "sale_id = ? AND (status = 'entered' OR place > 0)";

    private record StoredEntries(long saleId, long[] serials, byte[] quantities) implements Ranking.Entries {
        @Override
        public int size() {
            return serials.length;
        }

        @Override
        public String id(int index) {
            return new OrderId(saleId, serials[index]).toString();
        }

        @Override
        public int quantity(int index) {
            return quantities[index];
        }
    }

    /** The sales that can be sealed or drawn now. */
    public List<Long> due() {
        return database.ids(
                "SELECT id FROM sales WHERE phase = 'drawing' AND (list_hash IS NULL OR outside_source IS NULL OR outside_value IS NOT NULL)");
    }

    /** 404 unless the sale is a draw. */
    Draw published(long saleId) {
        return database.call(sql -> sql.first(
                        "SELECT * FROM sales WHERE id = ? AND allocation = 'draw' AND phase NOT IN ('draft', 'deleted')",
                        Draws::read,
                        saleId))
                .orElseThrow(() -> Refusal.notFound("draw"));
    }

    private static Draw read(Row row) {
        String seed = row.getString("seed");
        String listHash = row.stringOrNull("list_hash");
        return new Draw(
                Ids.SALE.format(row.getLong("id")),
                Ranking.hash(seed),
                listHash == null ? null : seed,
                listHash,
                row.intOrNull("entry_count"),
                row.intOrNull("drawn_units"),
                row.stringOrNull("outside_source"),
                row.stringOrNull("outside_value"),
                listHash != null && row.constant("phase", Phase.class) != Phase.DRAWING);
    }

    List<DrawEntry> entries(long saleId, long afterSerial, int most) {
        if (published(saleId).listHash() == null) {
            throw new Refusal(ErrorCode.WRONG_STATE, "The entries are published when the draw has closed");
        }
        return database.call(sql -> sql.list(
                "SELECT serial, quantity, place, won FROM orders WHERE " + LISTED
                        + " AND serial > ? ORDER BY serial LIMIT ?",
                row -> new DrawEntry(
                        new OrderId(saleId, row.getLong(1)).toString(),
                        row.getInt(2),
                        OrderRow.place(row),
                        row.getBoolean(4)),
                saleId,
                afterSerial,
                most));
    }

    void setOutsideValue(long saleId, String value) {
        int set = database.update(
                "UPDATE sales SET outside_value = ? WHERE id = ? AND list_hash IS NOT NULL AND outside_source IS NOT NULL AND outside_value IS NULL",
                value,
                saleId);
        Draw draw = published(saleId);
        if (set == 0 && !value.equals(draw.outsideValue())) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    draw.outsideSource() == null
                            ? "The draw named no outside value"
                            : draw.listHash() == null
                                    ? "The outside value is given after the entries are published"
                                    : "The outside value has been given, and cannot change");
        }
    }

    public void draw(long saleId) {
        StoredEntries entries = load(saleId);
        database.update(
                "UPDATE sales SET list_hash = ?, entry_count = ?, drawn_units = available WHERE id = ? AND list_hash IS NULL",
                Futures.aside(() -> Ranking.listHash(entries)),
                entries.size(),
                saleId);
        Draw draw = published(saleId);
        if (draw.outsideSource() != null && draw.outsideValue() == null) {
            return;
        }
        int units = ledger.onSale(saleId, Draws::units);
        Ranking.Result result =
                Futures.aside(() -> Ranking.draw(entries, requireNonNull(draw.seed()), draw.outsideValue(), units));
        ledger.repeatOnSale(
                saleId,
                (books, sale) -> sale.phase() == Phase.DRAWING
                        && units(books, sale) == units
                        && listNextRanks(books, sale, entries, result));
        if (!ledger.onSale(saleId, (books, sale) -> isListed(books, sale, entries))) {
            return;
        }
        // Only now, since a waitlisted order can be cancelled, which takes it off the list.
        new Ranks(saleId, entries.serials, result.order()).write(database);
        ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() == Phase.DRAWING) {
                books.apply(sale, Turns.openList(books.of(sale)));
                books.note(WebhookEvent.SALE_DRAWN, sale, 0, 0, null);
            }
            return sale;
        });
    }

    private static boolean isListed(Books books, SaleRow sale, StoredEntries entries) {
        return sale.phase() == Phase.DRAWING
                && new Waitlist(books.sql(), sale.id(), books.nowMillis()).lastPlace() == entries.size();
    }

    /** Until the first rank is written, they follow a removal of stock that was stored late. */
    private static int units(Books books, SaleRow sale) {
        books.sql()
                .update(
                        "UPDATE sales SET drawn_units = available WHERE id = ? AND phase = 'drawing' AND last_place = 0 AND drawn_units > available",
                        sale.id());
        return (int) books.sql().number("SELECT drawn_units FROM sales WHERE id = ?", sale.id());
    }

    private StoredEntries load(long saleId) {
        LongStream.Builder serials = LongStream.builder();
        ByteArrayOutputStream quantities = new ByteArrayOutputStream();
        return database.snapshot(sql -> {
            sql.each(
                    "SELECT serial, quantity FROM orders WHERE " + LISTED + " ORDER BY serial",
                    row -> {
                        serials.add(row.getLong(1));
                        quantities.write(row.getInt(2));
                    },
                    saleId);
            return new StoredEntries(saleId, serials.build().toArray(), quantities.toByteArray());
        });
    }

    /** A rank is a place on the waitlist, from which the winners are taken in the same transaction. */
    private static boolean listNextRanks(Books books, SaleRow sale, StoredEntries entries, Ranking.Result result) {
        Waitlist waitlist = new Waitlist(books.sql(), sale.id(), books.nowMillis());
        int done = waitlist.lastPlace();
        if (done == entries.size()) {
            return false;
        }
        List<Waitlist.Place> places = new ArrayList<>();
        List<Long> winners = new ArrayList<>();
        int upToLastWinner = 0;
        for (int rank = done + 1; rank <= Math.min(entries.size(), done + RANKS_PER_TRANSACTION); rank++) {
            int index = result.order()[rank - 1];
            places.add(new Waitlist.Place(rank, entries.serials[index], entries.quantity(index)));
            if (result.winners().get(index)) {
                winners.add(entries.serials[index]);
                upToLastWinner = places.size();
            }
        }
        waitlist.append(places.subList(0, upToLastWinner));
        waitlist.appendPacked(places.subList(upToLastWinner, places.size()));
        if (!winners.isEmpty()) {
            String these = "sale_id = " + sale.id() + " AND serial IN " + Sql.in(winners);
            books.sql().update("UPDATE orders SET won = TRUE WHERE " + these);
            List<BookedOrder> byRank = books.sql()
                    .list(
                            "SELECT * FROM orders WHERE " + these + " ORDER BY place",
                            row -> OrderRow.read(row).booked());
            books.apply(sale, Turns.award(books.of(sale), byRank));
        }
        return true;
    }
}
