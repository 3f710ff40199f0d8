package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.channel.Setup;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.outbox.Rush;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into notices, the most urgent first. A batch of orders stays one row until its turn, and only so many orders
 * are read at a time, so a sale does not wait for its mail. Calls await.
 */
record Fanout(Database database, Clock clock, Setup setup, Rush rush) {
    private static final int PER_STEP = 1000;
    private static final int PER_STEP_IN_A_RUSH = 150;

    /** Which notice follows which event, and whether it is for those who wanted a reminder. */
    private static final String CAUSES = String.join(
            " UNION ALL ",
            cause(WebhookEvent.ORDER_ENTERED, NoticeKind.ENTERED, false),
            cause(WebhookEvent.ORDER_HELD, NoticeKind.HELD, false),
            cause(WebhookEvent.ORDER_HELD, NoticeKind.LAPSING, false),
            cause(WebhookEvent.ORDER_PAID, NoticeKind.RECEIPT, false),
            cause(WebhookEvent.ORDER_SHIPPED, NoticeKind.SHIPPED, false),
            cause(WebhookEvent.ORDER_REFUNDED, NoticeKind.REFUNDED, false),
            cause(WebhookEvent.SALE_DRAWN, NoticeKind.NOT_DRAWN, false),
            cause(WebhookEvent.SALE_MOVED, NoticeKind.SALE_MOVED, false),
            cause(WebhookEvent.SALE_MOVED, NoticeKind.SALE_MOVED, true),
            cause(WebhookEvent.SALE_CANCELLED, NoticeKind.SALE_CANCELLED, false),
            cause(WebhookEvent.SALE_CANCELLED, NoticeKind.SALE_CANCELLED, true));

    private static final String DUE = " FROM notice_backlog FORCE INDEX (notice_backlog_due) WHERE priority IN "
            + Rules.PRIORITIES + " AND due_at <= ? ORDER BY priority, due_at LIMIT ?";

    /** The keys are orders' serials, or shoppers' ids. */
    private record Range(
            long id,
            long at,
            NoticeKind kind,
            long saleId,
            boolean ofReminders,
            long first,
            long last,
            @Nullable String detail) {

        static Range read(Row row) {
            return new Range(
                    row.getLong("id"),
                    row.getLong("at"),
                    row.constant("kind", NoticeKind.class),
                    row.getLong("sale"),
                    row.getBoolean("of_reminders"),
                    row.getLong("first_key"),
                    row.getLong("last_key"),
                    row.stringOrNull("detail"));
        }
    }

    /** The order is null for a reminder. */
    private record Addressee(
            long key, long shopperId, @Nullable OrderRow order, boolean won) {
        static Addressee ofOrder(Row row) {
            OrderRow order = OrderRow.read(row);
            return new Addressee(order.id().serial(), order.shopperId(), order, row.getBoolean("won"));
        }

        NoticeKind told(NoticeKind kind) {
            return kind != NoticeKind.HELD || requireNonNull(order).place() == null
                    ? kind
                    : won ? NoticeKind.WON : NoticeKind.TURN;
        }
    }

    private static String cause(WebhookEvent event, NoticeKind kind, boolean ofReminders) {
        return "SELECT '" + Json.name(event) + "' AS event, '" + Json.name(kind) + "' AS kind, " + Rules.priority(kind)
                + " AS priority, " + ofReminders + " AS of_reminders";
    }

    /** Keeps those of these locked events that shoppers are told of. In a sale with a list, a hold may be a win. */
    void keep(Sql sql, List<Long> eventIds) {
        if (setup.tellsShoppers()) {
            sql.update(
                    "INSERT INTO notice_backlog (priority, due_at, at, kind, sale, of_reminders, first_key, last_key, detail)"
                            + " SELECT IF(c.kind = 'held' AND s.last_place > 0, 0, c.priority),"
                            + " e.at + IF(c.kind = 'lapsing', s.payment_window_seconds * 1000 - LEAST(s.payment_window_seconds * 1000 DIV ?, ?), 0),"
                            + " e.at, c.kind, e.sale_id, c.of_reminders, e.first_serial, IF(e.last_serial = 0, ?, e.last_serial), e.detail"
                            + " FROM events e FORCE INDEX (PRIMARY) STRAIGHT_JOIN (" + CAUSES
                            + ") c ON c.event = e.kind"
                            + " STRAIGHT_JOIN sales s ON s.id = e.sale_id WHERE e.id IN " + Sql.in(eventIds)
                            + " AND (c.kind <> 'lapsing' OR s.payment_window_seconds IS NOT NULL)"
                            + " AND (c.kind <> 'not_drawn' OR s.allocation = 'draw')",
                    Rules.WARNING_PART,
                    Rules.LONGEST_WARNING_MILLIS,
                    Long.MAX_VALUE);
        }
    }

    void step() {
        if (setup.tellsShoppers()
                && !database.ids("SELECT id" + DUE, clock.millis(), 1).isEmpty()) {
            database.write(this::expand);
        }
    }

    private void expand(Sql sql) {
        long nowMillis = clock.millis();
        rush.look(sql, nowMillis);
        int room = rush.on(nowMillis) ? PER_STEP_IN_A_RUSH : PER_STEP;
        List<Range> ranges = sql.list("SELECT *" + DUE + " FOR UPDATE SKIP LOCKED", Range::read, nowMillis, room);
        if (ranges.isEmpty()) {
            return;
        }
        Map<Long, SaleRow> sales = new HashMap<>();
        sql.list(
                        "SELECT * FROM sales WHERE id IN "
                                + Sql.in(ranges.stream().map(Range::saleId).collect(Collectors.toSet())),
                        SaleRow::read)
                .forEach(sale -> sales.put(sale.id(), sale));
        Map<OrderId, List<Addressee>> singles = singles(sql, ranges);
        NewNotices notices = new NewNotices(nowMillis);
        List<Long> finished = new ArrayList<>();
        for (int i = 0; i < ranges.size() && room > 0; i++) {
            Range range = ranges.get(i);
            SaleRow sale = requireNonNull(sales.get(range.saleId));
            List<Addressee> found = range.first == range.last && !range.ofReminders
                    ? singles.getOrDefault(new OrderId(range.saleId, range.first), List.of())
                    : read(sql, range, room + 1);
            if (found.size() > room) {
                sql.update("UPDATE notice_backlog SET first_key = ? WHERE id = ?", found.get(room).key, range.id);
                found = found.subList(0, room);
            } else {
                finished.add(range.id);
            }
            found.forEach(each ->
                    notices.add(each.told(range.kind), each.shopperId, sale, each.order, range.detail, range.at));
            if (range.ofReminders && !found.isEmpty()) {
                Reminders.renew(sql, sale, range.first, found.getLast().key, nowMillis);
            }
            room -= Math.max(1, found.size());
        }
        notices.write(sql, setup);
        if (!finished.isEmpty()) {
            sql.update("DELETE b FROM notice_backlog b FORCE INDEX (PRIMARY) WHERE b.id IN " + Sql.in(finished));
        }
    }

    /** Wins and payments come one to a row, and are read together. */
    private static Map<OrderId, List<Addressee>> singles(Sql sql, List<Range> ranges) {
        List<OrderId> ids = ranges.stream()
                .filter(range -> range.first == range.last)
                .map(range -> new OrderId(range.saleId, range.first))
                .toList();
        Map<OrderId, List<Addressee>> found = new HashMap<>();
        if (!ids.isEmpty()) {
            sql.list("SELECT * FROM orders WHERE " + OrderId.condition(ids), Addressee::ofOrder)
                    .forEach(each -> found.put(requireNonNull(each.order).id(), List.of(each)));
        }
        return found;
    }

    private static List<Addressee> read(Sql sql, Range range, int most) {
        if (range.ofReminders) {
            return sql.list(
                    "SELECT shopper_id FROM reminders WHERE sale_id = ? AND shopper_id >= ? ORDER BY shopper_id LIMIT ?",
                    row -> new Addressee(row.getLong(1), row.getLong(1), null, false),
                    range.saleId,
                    range.first,
                    most);
        }
        // Whoever has a reminder hears of a cancelled sale through that, and whoever had left needs no word.
        String concerned = range.kind != NoticeKind.SALE_CANCELLED
                ? ""
                : " AND NOT EXISTS (SELECT 1 FROM reminders r WHERE r.sale_id = o.sale_id AND r.shopper_id = o.shopper_id)"
                        + " AND NOT EXISTS (SELECT 1 FROM order_history h WHERE h.sale_id = o.sale_id AND h.status = 'cancelled'"
                        + " AND h.serial = o.serial AND h.at < " + range.at + ")";
        return sql.list(
                "SELECT * FROM orders o WHERE sale_id = ? AND serial BETWEEN ? AND ?" + concerned
                        + " ORDER BY serial LIMIT ?",
                Addressee::ofOrder,
                range.saleId,
                range.first,
                range.last,
                most);
    }
}
