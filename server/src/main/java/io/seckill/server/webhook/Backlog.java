package io.seckill.server.webhook;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the outbox's events for each endpoint. A batch of held orders stays one row until
 * its receiver is ready for it, so a sale costs a few rows per batch, and none where nobody listens.
 */
final class Backlog {

    private static final String USUAL_KINDS =
            WebhookEvent.USUAL.stream().map(Json::name).collect(Collectors.joining(","));

    private record Range(
            boolean bulk,
            long eventId,
            long at,
            WebhookEvent kind,
            long saleId,
            long firstSerial,
            long lastSerial,
            @Nullable String detail) {}

    private Backlog() {}

    /** The events' key is forced: a scan would wait on the rows of purchases that have yet to commit. */
    static void keep(Sql sql, List<Long> eventIds) {
        sql.update(
                "INSERT INTO webhook_backlog SELECT w.id, e.kind IN ('order_held', 'order_lapsed', 'order_entered'), e.id, e.at, e.kind, e.sale_id, e.first_serial, e.last_serial, e.detail"
                        + " FROM webhooks w STRAIGHT_JOIN events e FORCE INDEX (PRIMARY) WHERE (w.enabled OR w.gone) AND e.id IN "
                        + Sql.in(eventIds)
                        + " AND FIND_IN_SET(e.kind, IF(w.events = '', '" + USUAL_KINDS + "', w.events))");
    }

    /** Turns the endpoint's next events into up to {@code most} deliveries that are due at that time. Needs a transaction. */
    static List<DeliveryRow> release(Sql sql, long webhookId, int most, long dueAtMillis) {
        List<Range> ranges = sql.list(
                "SELECT bulk, event_id, at, kind, sale, first_serial, last_serial, detail FROM webhook_backlog WHERE webhook_id = ? ORDER BY bulk, event_id LIMIT ? FOR UPDATE SKIP LOCKED",
                row -> new Range(
                        row.getBoolean(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.constant("kind", WebhookEvent.class),
                        row.getLong(5),
                        row.getLong(6),
                        row.getLong(7),
                        row.stringOrNull("detail")),
                webhookId,
                most);
        List<DeliveryRow> deliveries = new ArrayList<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        List<Long> finished = new ArrayList<>();
        for (int i = 0; i < ranges.size() && deliveries.size() < most; i++) {
            Range range = ranges.get(i);
            int room = most - deliveries.size();
            List<Long> serials = serials(sql, range, room + 1);
            if (serials.size() > room) {
                sql.update(
                        "UPDATE webhook_backlog SET first_serial = ? WHERE webhook_id = ? AND bulk = ? AND event_id = ?",
                        serials.get(room),
                        webhookId,
                        range.bulk,
                        range.eventId);
            } else {
                finished.add(range.eventId);
            }
            for (long serial : serials.subList(0, Math.min(room, serials.size()))) {
                long id = Ids.next();

                deliveries.add(new DeliveryRow(
                        id,
                        webhookId,
                        range.at,
                        range.kind,
                        range.saleId,
                        serial,
                        range.detail,
                        DeliveryRow.Progress.UNTRIED));
                rows.add(new @Nullable Object[] {
                    id, webhookId, range.at, range.kind, range.saleId, serial, range.detail, dueAtMillis, 0, 0
                });
            }
        }
        sql.insertAll(
                "INSERT INTO webhook_deliveries (id, webhook_id, at, kind, sale, serial, detail, due_at, last_attempt_at, last_status)",
                rows,
                "");
        if (!finished.isEmpty()) {
            sql.update(
                    "DELETE b FROM webhook_backlog b FORCE INDEX (PRIMARY) WHERE b.webhook_id = ? AND b.bulk IN (0, 1) AND b.event_id IN "
                            + Sql.in(finished),
                    webhookId);
        }
        return deliveries;
    }

    private static List<Long> serials(Sql sql, Range range, int most) {
        return range.firstSerial == range.lastSerial
                ? List.of(range.firstSerial)
                : sql.list(
                        "SELECT serial FROM orders WHERE sale_id = ? AND serial BETWEEN ? AND ? AND status <> 'rejected' ORDER BY serial LIMIT ?",
                        row -> row.getLong(1),
                        range.saleId,
                        range.firstSerial,
                        range.lastSerial,
                        most);
    }

    /** When the endpoint's oldest waiting event happened. */
    static Optional<Long> oldest(Sql sql, long webhookId) {
        return Stream.of(false, true)
                .flatMap(bulk -> sql
                        .first(
                                "SELECT at FROM webhook_backlog WHERE webhook_id = ? AND bulk = ? ORDER BY event_id LIMIT 1",
                                row -> row.getLong(1),
                                webhookId,
                                bulk)
                        .stream())
                .min(Long::compare);
    }
}
