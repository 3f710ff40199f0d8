package io.seckill.server.ledger;

import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.SaleBook;
import io.seckill.server.platform.Sql;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The orders of a sale that wait for units, by place. A count per block of places is kept beside them, so that a
 * position costs the same in a list of a million as in a list of ten. A draw's losers wait in {@link Packs}.
 */
public record Waitlist(Sql sql, long saleId, long nowMillis) implements SaleBook.Line {
    private static final int BLOCK = 1024;

    public record Place(int place, long serial, int quantity) {}

    /** From 1. */
    public static int position(Sql sql, long saleId, int place) {
        return (int) sql.number(
                "SELECT (SELECT COALESCE(SUM(waiting), 0) FROM waitlist_blocks WHERE sale_id = ? AND block < ?)"
                        + " + (SELECT COUNT(*) FROM waitlist WHERE sale_id = ? AND place BETWEEN ? AND ?)"
                        + " + (SELECT COALESCE(SUM(LEAST(last_place, ?) - first_place + 1), 0) FROM waitlist_packs"
                        + " WHERE sale_id = ? AND first_place BETWEEN ? AND ?)",
                saleId,
                place / BLOCK,
                saleId,
                place / BLOCK * BLOCK,
                place,
                place,
                saleId,
                place / BLOCK * BLOCK,
                place);
    }

    /** As {@link #position}, for many places. One in a block that nobody has left costs no statement. */
    public static IntUnaryOperator positions(Sql sql, long saleId) {
        Map<Integer, Integer> aheadOfFullBlock = new HashMap<>();
        int ahead = 0;
        for (int[] block : sql.list(
                "SELECT block, waiting FROM waitlist_blocks WHERE sale_id = ? ORDER BY block",
                row -> new int[] {row.getInt(1), row.getInt(2)},
                saleId)) {
            if (block[1] == BLOCK) {
                aheadOfFullBlock.put(block[0], ahead);
            }
            ahead += block[1];
        }
        return place -> {
            Integer before = aheadOfFullBlock.get(place / BLOCK);
            return before == null ? position(sql, saleId, place) : before + place % BLOCK + 1;
        };
    }

    public int lastPlace() {
        return (int) sql.number("SELECT last_place FROM sales WHERE id = ?", saleId);
    }

    /** Lists stored orders at free places, which ascend. */
    public void append(List<Place> places) {
        if (places.isEmpty()) {
            return;
        }
        insert(places);
        sql.update(
                "UPDATE waitlist w STRAIGHT_JOIN orders o ON o.sale_id = w.sale_id AND o.serial = w.serial"
                        + " SET o.status = 'waitlisted', o.place = w.place WHERE w.sale_id = ? AND w.place BETWEEN ? AND ?",
                saleId,
                places.getFirst().place,
                places.getLast().place);
        lengthen(places);
    }

    /** Fills free, consecutive places. Their orders are for the caller to change, before the list is served. */
    public void appendPacked(List<Place> places) {
        if (!places.isEmpty()) {
            new Packs(sql, saleId)
                    .store(places.stream()
                            .collect(Collectors.groupingBy(
                                    each -> each.place / BLOCK, TreeMap::new, Collectors.toList()))
                            .values());
            lengthen(places);
            keepARow();
        }
    }

    /** A list that is not empty has a row in {@code waitlist}, which is what searches and sweeps look for. */
    private void keepARow() {
        unpack("(SELECT 1 FROM waitlist WHERE sale_id = " + saleId + " LIMIT 1) IS NULL", 1);
    }

    private void lengthen(List<Place> places) {
        sql.update(
                "UPDATE sales SET last_place = GREATEST(last_place, ?) WHERE id = ?", places.getLast().place, saleId);
        count(places.stream().map(Place::place).toList(), 1);
    }

    private void insert(List<Place> places) {
        StringJoiner rows = new StringJoiner(",", "INSERT INTO waitlist VALUES ", "");
        places.forEach(
                each -> rows.add("(" + saleId + "," + each.place + "," + each.serial + "," + each.quantity + ")"));
        sql.update(rows.toString());
    }

    private void unpack(String condition, int most) {
        List<Place> places = new Packs(sql, saleId).take(condition, most);
        if (!places.isEmpty()) {
            insert(places);
        }
    }

    /** It only reads: a pack becomes rows when one of its orders leaves. */
    @Override
    public List<BookedOrder> fitting(int afterPlace, int units, int most) {
        List<BookedOrder> rows = fittingRows(afterPlace, units, most);
        int beforePlace =
                rows.size() < most ? Integer.MAX_VALUE : rows.getLast().place();
        List<Long> packed = new Packs(sql, saleId).fitting(afterPlace, beforePlace, units, most);
        if (packed.isEmpty()) {
            return rows;
        }
        List<BookedOrder> others = sql.list(
                "SELECT * FROM orders WHERE sale_id = ? AND serial IN " + Sql.in(packed),
                row -> OrderRow.read(row).booked(),
                saleId);
        return Stream.concat(rows.stream(), others.stream())
                .sorted(Comparator.comparingInt(BookedOrder::place))
                .limit(most)
                .toList();
    }

    private List<BookedOrder> fittingRows(int afterPlace, int units, int most) {
        return sql.list(
                "SELECT w.serial, o.shopper_id, w.quantity, w.place FROM waitlist w"
                        + " STRAIGHT_JOIN orders o ON o.sale_id = w.sale_id AND o.serial = w.serial"
                        + " WHERE w.sale_id = ? AND w.place > ? AND w.quantity <= ? ORDER BY w.place LIMIT ?",
                row -> new BookedOrder(
                        row.getLong(1), row.getLong(2), row.getInt(3), OrderStatus.WAITLISTED, true, row.getInt(4)),
                saleId,
                afterPlace,
                units,
                most);
    }

    /** An automatic ban only calms a client down, and takes no unit from anyone. */
    @Override
    public Set<Long> barred(List<BookedOrder> orders) {
        List<Long> shoppers = orders.stream().map(BookedOrder::shopperId).toList();
        Set<Long> barred = new HashSet<>(
                sql.list("SELECT id FROM erased_shoppers WHERE id IN " + Sql.in(shoppers), row -> row.getLong(1)));
        barred.addAll(sql.list(
                "SELECT target FROM bans WHERE created_by IS NOT NULL AND (expires_at IS NULL OR expires_at > ?) AND target IN "
                        + shoppers.stream().map(Ids.SHOPPER::format).collect(Collectors.joining("','", "('", "')")),
                row -> Ids.SHOPPER.parse(row.getString(1)),
                nowMillis));
        return barred;
    }

    @Override
    public Set<Long> missedBefore(List<BookedOrder> orders) {
        return Set.copyOf(sql.list(
                "SELECT shopper_id FROM orders FORCE INDEX (orders_one_live) WHERE shopper_id IN "
                        + Sql.in(orders.stream().map(BookedOrder::shopperId).toList())
                        + " AND sale_id = ? AND turn = 'missed'",
                row -> row.getLong(1),
                saleId));
    }

    void remove(List<BookedOrder> orders) {
        List<Integer> places = orders.stream().map(BookedOrder::place).toList();
        String delete = "DELETE FROM waitlist WHERE sale_id = ? AND place IN "
                + Sql.in(places.stream().map(Integer::longValue).toList());
        if (sql.update(delete, saleId) < places.size()) {
            Set<Long> blocks =
                    places.stream().map(place -> (long) place / BLOCK).collect(Collectors.toSet());
            unpack("first_place DIV " + BLOCK + " IN " + Sql.in(blocks), Integer.MAX_VALUE);
            sql.update(delete, saleId);
        }
        count(places, -1);
        keepARow();
    }

    private void count(List<Integer> places, int sign) {
        Map<Integer, Integer> perBlock = new TreeMap<>();
        places.forEach(place -> perBlock.merge(place / BLOCK, sign, Integer::sum));
        sql.insertAll(
                "INSERT INTO waitlist_blocks",
                perBlock.entrySet().stream()
                        .map(block -> new Object[] {saleId, block.getKey(), block.getValue()})
                        .toList(),
                "ON DUPLICATE KEY UPDATE waiting = waiting + VALUES(waiting)");
    }
}
