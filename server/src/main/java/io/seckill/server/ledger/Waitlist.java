package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * The orders of a sale that wait for units, by place. A count per block of places is kept beside them, so that a
 * position costs the same in a list of a million as in a list of ten.
 */
public final class Waitlist {
    private static final int BLOCK = 1024;
    private static final int PAGE = 5000;

    public record Place(int place, long serial, int quantity) {}

    private final Books books;
    private final Sql sql;
    private final SaleRow sale;

    public Waitlist(Books books, SaleRow sale) {
        this.books = books;
        this.sale = sale;
        sql = books.sql();
    }

    /** From 1. */
    public static int position(Sql sql, long saleId, int place) {
        return (int) sql.number(
                "SELECT (SELECT COALESCE(SUM(waiting), 0) FROM waitlist_blocks WHERE sale_id = ? AND block < ?)"
                        + " + (SELECT COUNT(*) FROM waitlist WHERE sale_id = ? AND place BETWEEN ? AND ?)",
                saleId,
                place / BLOCK,
                saleId,
                place / BLOCK * BLOCK,
                place);
    }

    public int lastPlace() {
        return (int) sql.number("SELECT last_place FROM sales WHERE id = ?", sale.id());
    }

    /** Lists stored orders at the places after the last. */
    public void append(List<Place> places) {
        StringJoiner rows = new StringJoiner(",", "INSERT INTO waitlist VALUES ", "");
        places.forEach(
                each -> rows.add("(" + sale.id() + "," + each.place + "," + each.serial + "," + each.quantity + ")"));
        sql.update(rows.toString());
        int last = places.get(places.size() - 1).place;
        sql.update(
                "UPDATE waitlist w STRAIGHT_JOIN orders o ON o.sale_id = w.sale_id AND o.serial = w.serial"
                        + " SET o.status = 'waitlisted', o.place = w.place WHERE w.sale_id = ? AND w.place BETWEEN ? AND ?",
                sale.id(),
                places.get(0).place,
                last);
        sql.update("UPDATE sales SET last_place = ? WHERE id = ?", last, sale.id());
        count(places.stream().map(Place::place).toList(), 1);
    }

    /** Offers units down the list, passing over each order that is too large for what is left, and gives the rest. */
    int serve(int units) {
        int left = units;
        int after = 0;
        while (left > 0) {
            List<Place> fitting = sql.list(
                    "SELECT place, serial, quantity FROM waitlist WHERE sale_id = ? AND place > ? AND quantity <= ? ORDER BY place LIMIT ?",
                    row -> new Place(row.getInt(1), row.getLong(2), row.getInt(3)),
                    sale.id(),
                    after,
                    left,
                    Math.min(left, PAGE));
            if (fitting.isEmpty()) {
                break;
            }
            List<Place> served = new ArrayList<>();
            for (Place each : fitting) {
                if (each.quantity <= left) {
                    left -= each.quantity;
                    served.add(each);
                }
                after = each.place;
            }
            award(served, false);
        }
        return left;
    }

    /** Turns listed orders into held ones, each with a payment window of its own. */
    public void award(List<Place> places, boolean byDraw) {
        if (!places.isEmpty()) {
            List<OrderRow> orders = delist(places);
            books.setStatus(
                    orders,
                    OrderStatus.WAITLISTED,
                    OrderStatus.HELD,
                    "won = " + byDraw + ", expires_at = " + books.expiry(sale));
            books.held(
                    sale,
                    orders.stream().mapToInt(OrderRow::quantity).sum(),
                    orders.stream()
                            .map(order -> new Books.Run(
                                    order.id().serial(), order.id().serial()))
                            .toList());
            if (sale.phase() == Phase.LIVE) {
                orders.forEach(
                        order -> books.tell(sale, new Change.Mark(order.id(), order.shopperId(), OrderStatus.HELD)));
            }
        }
    }

    /** Takes an entered or waitlisted order out, which costs its shopper no lapse. */
    public void leave(OrderRow order) {
        Integer place = order.place();
        if (place != null) {
            delist(List.of(new Place(place, order.id().serial(), order.quantity())));
        }
        books.setStatus(List.of(order), order.status(), OrderStatus.CANCELLED, "live = NULL");
        books.tell(sale, new Change.Drop(order.id(), order.shopperId()));
    }

    /** Expires some of a list that has closed, and says whether there were any. */
    public boolean expireSome() {
        List<Place> places = sql.list(
                "SELECT place, serial, quantity FROM waitlist WHERE sale_id = ? ORDER BY place LIMIT " + PAGE,
                row -> new Place(row.getInt(1), row.getLong(2), row.getInt(3)),
                sale.id());
        if (!places.isEmpty()) {
            books.setStatus(delist(places), OrderStatus.WAITLISTED, OrderStatus.EXPIRED, "live = NULL");
        }
        return !places.isEmpty();
    }

    private List<OrderRow> delist(List<Place> places) {
        List<Integer> numbers = places.stream().map(Place::place).toList();
        sql.update(
                "DELETE FROM waitlist WHERE sale_id = ? AND place IN "
                        + Sql.in(numbers.stream().map(Integer::longValue).toList()),
                sale.id());
        count(numbers, -1);
        return sql.list(
                "SELECT * FROM orders WHERE sale_id = ? AND serial IN "
                        + Sql.in(places.stream().map(Place::serial).toList()) + " ORDER BY place",
                OrderRow::read,
                sale.id());
    }

    private void count(List<Integer> places, int sign) {
        Map<Integer, Integer> perBlock = new TreeMap<>();
        places.forEach(place -> perBlock.merge(place / BLOCK, sign, Integer::sum));
        sql.insertAll(
                "INSERT INTO waitlist_blocks",
                perBlock.entrySet().stream()
                        .map(block -> new Object[] {sale.id(), block.getKey(), block.getValue()})
                        .toList(),
                "ON DUPLICATE KEY UPDATE waiting = waiting + VALUES(waiting)");
    }
}
