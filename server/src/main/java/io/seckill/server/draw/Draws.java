package io.seckill.server.draw;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.Ranking;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Effect;
import io.seckill.server.books.FairStart;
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
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Draws the sales that have closed, and the lobbies that have been shut. The result is a function of stored data, so a crash resumes to it. */
public record Draws(Database database, Ledger ledger) {
    private static final int RANKS_PER_TRANSACTION = 20_000;
    private static final int QUANTILES = 33;
    private static final int PRACTICE_ENTRIES = 20_000;
    private static final int PRACTICE_ROUNDS = 8;

    /** An entry stays in the list whatever becomes of its order after the draw. */
    private static final String LISTED =
            "sale_id = ? AND (status = 'entered' OR place BETWEEN 1 AND " + FairStart.LAST_SEALED_PLACE + ")";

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

    /** Ranks made-up entries, so that the code is compiled before a lobby's winners wait for it. */
    public static void practise() {
        long[] serials = LongStream.range(0, PRACTICE_ENTRIES)
                .map(i -> (1L << 48) + (i << 11))
                .toArray();
        byte[] quantities = new byte[PRACTICE_ENTRIES];
        Arrays.fill(quantities, (byte) 1);
        for (int round = 0; round < PRACTICE_ROUNDS; round++) {
            Ranking.draw(new StoredEntries(Ids.next(), serials, quantities), "", null, PRACTICE_ENTRIES / 10);
        }
    }

    /** The draws that can be sealed or drawn now, and the lobbies whose start is by then. */
    public List<Long> due(long byMillis) {
        return database.ids(
                "SELECT id FROM sales WHERE phase = 'drawing' AND (list_hash IS NULL OR outside_source IS NULL OR outside_value IS NOT NULL)"
                        + " OR phase = 'live' AND allocation = 'fair_start' AND start_stage <> 'serving' AND starts_at <= ?",
                byMillis);
    }

    /** 404 unless the sale is a draw or a fair start. */
    Draw published(long saleId) {
        return database.call(sql -> sql.first(
                        "SELECT * FROM sales WHERE id = ? AND allocation <> 'first_come' AND phase NOT IN ('draft', 'deleted')",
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
                listHash != null && !isBeingDrawn(SaleRow.read(row)));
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

    /** For a draw in its phase of drawing, or a lobby after its {@link Sealing}. */
    public void draw(long saleId) {
        holdWinners(saleId).ifPresent(ranks -> finish(saleId, ranks));
    }

    /** Also lists the other entries. Gives the ranks that their orders still lack, if the draw can go on. */
    Optional<Ranks> holdWinners(long saleId) {
        StoredEntries entries = load(saleId);
        String listHash = Futures.aside(() -> Ranking.listHash(entries));
        database.update(
                "UPDATE sales SET list_hash = ?, entry_count = ?, drawn_units = available, start_stage = 'sealed' WHERE id = ? AND list_hash IS NULL",
                listHash,
                entries.size(),
                saleId);
        Draw draw = published(saleId);
        if (draw.outsideSource() != null && draw.outsideValue() == null) {
            return Optional.empty();
        }
        if (!listHash.equals(draw.listHash())) {
            throw new IllegalStateException("The stored entries are not the list that was sealed");
        }
        String key = Ranking.key(requireNonNull(draw.seed()), listHash, draw.outsideValue());
        int units = ledger.onSale(saleId, Draws::units);
        Ranking.Result result = Futures.aside(() -> Ranking.draw(entries, key, units));
        Ranks ranks = new Ranks(saleId, entries.serials, result.order());
        ledger.repeatOnSale(saleId, (books, sale) -> {
            if (!isBeingDrawn(sale) || units(books, sale) != units) {
                return false;
            }
            int done = listed(books, sale);
            if (done == 0 && sale.isFairStart()) {
                books.sql()
                        .update("UPDATE sales SET quantiles = ? WHERE id = ?", quantiles(entries, result, key), saleId);
            }
            return done < entries.size() && listNextRanks(books, sale, done, entries, result, ranks);
        });
        boolean allListed =
                ledger.onSale(saleId, (books, sale) -> isBeingDrawn(sale) && listed(books, sale) == entries.size());
        return allListed ? Optional.of(ranks) : Optional.empty();
    }

    /** Only once all are listed, since a waitlisted order can be cancelled, which takes it off the list. */
    SaleRow finish(long saleId, Ranks ranks) {
        ranks.write(database);
        return ledger.onSale(saleId, (books, sale) -> {
            if (isBeingDrawn(sale)) {
                books.apply(sale, Turns.afterDraw(books.of(sale)));
                books.note(WebhookEvent.SALE_DRAWN, sale, 0, 0, null);
            }
            return sale;
        });
    }

    private static boolean isBeingDrawn(SaleRow sale) {
        return sale.phase() == Phase.DRAWING || sale.awaitsLine();
    }

    private static int listed(Books books, SaleRow sale) {
        return (int) books.sql().number("SELECT listed FROM sales WHERE id = ?", sale.id());
    }

    /** The scores at evenly spaced ranks, from the first to the last. */
    private static String quantiles(StoredEntries entries, Ranking.Result result, String key) {
        int count = Math.min(QUANTILES, entries.size());
        return IntStream.range(0, count)
                .map(i -> result.order()[i * (entries.size() - 1) / Math.max(1, count - 1)])
                .mapToObj(index -> Ranking.score(key, entries.id(index)))
                .collect(Collectors.joining());
    }

    /** Until the first rank is written, they follow a removal of stock that was stored late. */
    private static int units(Books books, SaleRow sale) {
        books.sql()
                .update(
                        "UPDATE sales SET drawn_units = available WHERE id = ? AND listed = 0 AND drawn_units > available AND ?",
                        sale.id(),
                        isBeingDrawn(sale));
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

    /** A rank is a place on the waitlist. Winners who are held or passed over at once are never put on it. */
    private static boolean listNextRanks(
            Books books, SaleRow sale, int done, StoredEntries entries, Ranking.Result result, Ranks ranks) {
        int last = Math.min(entries.size(), done + RANKS_PER_TRANSACTION);
        List<Waitlist.Place> places = new ArrayList<>();
        BitSet winners = new BitSet();
        int upToLastWinner = 0;
        for (int rank = done + 1; rank <= last; rank++) {
            int index = result.order()[rank - 1];
            places.add(new Waitlist.Place(rank, entries.serials[index], entries.quantity(index)));
            if (result.winners().get(index)) {
                winners.set(index);
                upToLastWinner = places.size();
            }
        }
        List<BookedOrder> won = winners.isEmpty() ? List.of() : ranks.read(books.sql(), winners);
        List<Effect> awards = won.isEmpty() ? List.of() : Turns.award(books.of(sale), won);
        Set<Long> held = serials(awards.stream().filter(Effect.Hold.class::isInstance));
        ranks.markWinners(
                books.sql(),
                won.stream().filter(order -> !held.contains(order.serial())).toList());
        Set<Long> gone = serials(awards.stream());
        books.apply(sale, awards);
        Waitlist waitlist = new Waitlist(books.sql(), sale.id(), books.nowMillis());
        waitlist.append(places.subList(0, upToLastWinner).stream()
                .filter(place -> !gone.contains(place.serial()))
                .toList());
        waitlist.appendPacked(places.subList(upToLastWinner, places.size()));
        books.sql()
                .update(
                        "UPDATE sales SET listed = ?, last_place = GREATEST(last_place, listed) WHERE id = ?",
                        last,
                        sale.id());
        return true;
    }

    private static Set<Long> serials(Stream<Effect> awards) {
        return awards.flatMap(Draws::leavers).map(BookedOrder::serial).collect(Collectors.toSet());
    }

    private static Stream<BookedOrder> leavers(Effect effect) {
        return switch (effect) {
            case Effect.Hold hold -> hold.orders().stream();
            case Effect.Transition passedOver -> passedOver.orders().stream();
            default -> Stream.empty();
        };
    }
}
