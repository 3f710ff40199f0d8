package io.seckill.server.live;

import io.seckill.model.Ids;
import io.seckill.model.live.Funnel;
import io.seckill.model.live.Series;
import io.seckill.model.live.StockLevels;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sale's stored series, merging its seconds into as many points as were asked for. */
record Replay(Database database) {
    private static final int POINTS = 300;
    private static final int MAX_POINTS = 2000;
    private static final String IN_RANGE = " WHERE sale_id = ? AND at_second BETWEEN ? AND ?";

    private static final class Bucket {
        final Tally tally = new Tally();

        @Nullable
        StockLevels stock;

        long lagMillis;
    }

    private record Span(long first, long last) {}

    Route route() {
        return Route.get("/api/admin/sales/{id}/series", "A sale's live counters as they were, for replay")
                .query("from", String.class, "An RFC 3339 time; the sale's first activity by default")
                .query("to", String.class, "An RFC 3339 time; the sale's last activity by default")
                .query("points", int.class, "At most this many, 1 to " + MAX_POINTS + "; " + POINTS + " by default")
                .answers(200, Series.class)
                .blocking(call -> {
                    Span asked = new Span(second(call, "from", 0), second(call, "to", Long.MAX_VALUE));
                    if (asked.last < asked.first) {
                        throw Refusal.badField("to", "must not be before from");
                    }
                    int points = call.query("points", POINTS, 1, MAX_POINTS);
                    return database.snapshot(sql -> read(sql, call.id(Ids.SALE), asked, points));
                });
    }

    /** From a row with the columns of {@code sale_funnels}, which has no payments. */
    static Funnel funnel(Row row) {
        return new Funnel(
                row.getLong("captchas"), row.getLong("paths"), row.getLong("attempts"), row.getLong("orders"), 0);
    }

    static long paidOrders(Sql sql, long saleId) {
        return sql.number("SELECT COUNT(*) FROM order_history WHERE sale_id = ? AND status = 'paid'", saleId);
    }

    private static long second(Call call, String name, long fallback) {
        String text = call.query(name);
        try {
            // An offset's plus sign that was not escaped arrives as a space.
            return text == null
                    ? fallback
                    : OffsetDateTime.parse(text.replace(' ', '+')).toEpochSecond();
        } catch (DateTimeException e) {
            throw Refusal.badField(name, "must be an RFC 3339 time with an offset, such as 2030-01-31T12:00:00Z");
        }
    }

    private static Series read(Sql sql, long saleId, Span asked, int maxPoints) {
        if (SaleRow.find(sql, saleId).isEmpty()) {
            throw Refusal.notFound("sale");
        }
        Span span = activity(sql, saleId, asked);
        long seconds = span.last - span.first + 1;
        long step = Math.max(1, (seconds + maxPoints - 1) / maxPoints);
        List<Bucket> buckets =
                Stream.generate(Bucket::new).limit((seconds + step - 1) / step).toList();
        fill(sql, saleId, span, step, buckets);

        StockLevels stock = sql.first(
                        "SELECT * FROM sale_levels WHERE sale_id = ? AND at_second < ? ORDER BY at_second DESC LIMIT 1",
                        Replay::levels,
                        saleId,
                        span.first)
                .orElse(null);
        Tally total = new Tally();
        List<Series.Point> points = new ArrayList<>();
        for (Bucket bucket : buckets) {
            stock = bucket.stock == null ? stock : bucket.stock;
            total.add(bucket.tally);
            Instant at = Instant.ofEpochSecond(span.first + step * points.size());
            points.add(new Series.Point(at, bucket.tally.outcomes(), bucket.tally.latency(), stock, bucket.lagMillis));
        }
        Funnel funnel = sql.first("SELECT * FROM sale_funnels WHERE sale_id = ?", Replay::funnel, saleId)
                .orElse(Funnel.EMPTY)
                .plus(Funnel.ofPaid(paidOrders(sql, saleId)));
        return new Series(Ids.SALE.format(saleId), (int) step, points, total.outcomes(), total.latency(), funnel);
    }

    /** Empty, with its last second before its first, where nothing happened. */
    private static Span activity(Sql sql, long saleId, Span asked) {
        List<Span> spans = new ArrayList<>();
        for (String table : List.of("sale_requests", "sale_levels")) {
            spans.addAll(sql.list(
                    "SELECT MIN(at_second), MAX(at_second) FROM " + table + IN_RANGE,
                    row -> new Span(row.getLong(1), row.getLong(2)),
                    saleId,
                    asked.first,
                    asked.last));
        }
        return spans.stream()
                .filter(span -> span.first > 0)
                .reduce((one, other) -> new Span(Math.min(one.first, other.first), Math.max(one.last, other.last)))
                .orElse(new Span(1, 0));
    }

    private static void fill(Sql sql, long saleId, Span span, long step, List<Bucket> buckets) {
        sql.each(
                "SELECT at_second, tally FROM sale_requests" + IN_RANGE,
                row -> buckets.get((int) ((row.getLong(1) - span.first) / step))
                        .tally
                        .add(ByteBuffer.wrap(row.getBytes(2).getBytes())),
                saleId,
                span.first,
                span.last);
        sql.each(
                "SELECT * FROM sale_levels" + IN_RANGE + " ORDER BY at_second",
                row -> {
                    Bucket bucket = buckets.get((int) ((row.getLong("at_second") - span.first) / step));
                    bucket.stock = levels(row);
                    bucket.lagMillis = Math.max(bucket.lagMillis, row.getLong("lag_millis"));
                },
                saleId,
                span.first,
                span.last);
    }

    private static StockLevels levels(Row row) {
        return new StockLevels(
                row.getLong("available"),
                row.getLong("queued"),
                row.getLong("held"),
                row.getLong("paid"),
                row.getLong("returned"));
    }
}
