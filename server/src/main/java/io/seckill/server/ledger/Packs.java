package io.seckill.server.ledger;

import static java.util.Objects.requireNonNull;

import io.seckill.server.ledger.Waitlist.Place;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;

/** Runs of a waitlist's places, each in one row. Most of a large draw's list is never reached, and so costs next to nothing. */
record Packs(Sql sql, long saleId) {
    private static final int ENTRY_BYTES = Long.BYTES + Short.BYTES;

    /** Each run has consecutive places. */
    void store(Collection<List<Place>> runs) {
        sql.insertAll(
                "INSERT INTO waitlist_packs", runs.stream().map(this::columns).toList(), "");
    }

    private Object[] columns(List<Place> run) {
        ByteBuffer entries = ByteBuffer.allocate(run.size() * ENTRY_BYTES);
        run.forEach(each -> entries.putLong(each.serial()).putShort((short) each.quantity()));
        int least = run.stream().mapToInt(Place::quantity).min().orElseThrow();
        return new Object[] {saleId, run.getFirst().place(), run.getLast().place(), least, entries.array()};
    }

    /** The serials of the first places between these two that want no more than so many units. */
    List<Long> fitting(int afterPlace, int beforePlace, int units, int most) {
        List<Long> serials = new ArrayList<>();
        int after = afterPlace;
        while (serials.size() < most) {
            List<Place> pack = sql.first(
                            "SELECT first_place, entries FROM waitlist_packs WHERE sale_id = ? AND last_place > ? AND first_place < ?"
                                    + " AND least_quantity <= ? ORDER BY first_place LIMIT 1",
                            Packs::read,
                            saleId,
                            after,
                            beforePlace,
                            units)
                    .orElse(List.of());
            if (pack.isEmpty()) {
                break;
            }
            pack.stream()
                    .filter(each -> each.place() > afterPlace && each.quantity() <= units)
                    .limit(most - serials.size())
                    .forEach(each -> serials.add(each.serial()));
            after = pack.getLast().place();
        }
        return serials;
    }

    /** Deletes the first packs that meet the condition, and gives their places. Needs the sale's lock. */
    List<Place> take(String condition, int most) {
        List<List<Place>> runs = sql.list(
                "SELECT first_place, entries FROM waitlist_packs WHERE sale_id = ? AND " + condition
                        + " ORDER BY first_place LIMIT ?",
                Packs::read,
                saleId,
                most);
        if (!runs.isEmpty()) {
            List<Long> keys =
                    runs.stream().map(run -> (long) run.getFirst().place()).toList();
            sql.update("DELETE FROM waitlist_packs WHERE sale_id = ? AND first_place IN " + Sql.in(keys), saleId);
        }
        return runs.stream().flatMap(List::stream).toList();
    }

    private static List<Place> read(Row row) {
        ByteBuffer entries = ByteBuffer.wrap(HexFormat.of().parseHex(requireNonNull(row.hexOrNull("entries"))));
        List<Place> run = new ArrayList<>();
        for (int place = row.getInt(1); entries.hasRemaining(); place++) {
            run.add(new Place(place, entries.getLong(), entries.getShort()));
        }
        return run;
    }
}
