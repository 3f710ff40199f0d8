package io.seckill.server.live;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.live.Funnel;
import io.seckill.model.live.Series;
import io.seckill.model.live.StockLevels;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sale's stored series, or the sum of a campaign's, merging its seconds into as many points as were asked for. */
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

    void addTo(Routes routes) {
        routes.add(series(
                Route.get("/api/admin/sales/{id}/series", "A sale's live counters as they were, for replay"),
                Ids.SALE));
        routes.add(series(
                Route.get(
                        "/api/admin/campaigns/{id}/series",
                        "The live counters of a campaign's sales together, as they were"),
                Ids.CAMPAIGN));
    }

    private Route series(Route route, Ids kind) {
        return route.query("from", String.class, "An RFC 3339 time; the sale's first activity by default")
                .query("to", String.class, "An RFC 3339 time; the sale's last activity by default")
                .query("points", int.class, "At most this many, 1 to " + MAX_POINTS + "; " + POINTS + " by default")
                .answers(200, Series.class)
                .blocking(call -> {
                    Span asked = new Span(second(call, "from", 0), second(call, "to", Long.MAX_VALUE));
                    if (asked.last < asked.first) {
                        throw Refusal.badField("to", "must not be before from");
                    }
                    int points = call.query("points", POINTS, 1, MAX_POINTS);
                    return database.snapshot(sql -> read(sql, kind, call.id(kind), asked, points));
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

    private static Series read(Sql sql, Ids kind, long id, Span asked, int maxPoints) {
        List<Long> saleIds = sql.list(
                "SELECT id FROM sales WHERE " + (kind == Ids.SALE ? "id" : "id <> gate_id AND gate_id")
                        + " = ? AND phase <> 'deleted'",
                row -> row.getLong(1),
                id);
        if (saleIds.isEmpty()) {
            throw Refusal.notFound(Json.name(kind));
        }
        Span span = activity(sql, saleIds, asked);
        long seconds = span.last - span.first + 1;
        long step = Math.max(1, (seconds + maxPoints - 1) / maxPoints);
        List<Bucket> buckets =
                Stream.generate(Bucket::new).limit((seconds + step - 1) / step).toList();
        Funnel funnel = Funnel.EMPTY;
        for (long saleId : saleIds) {
            addRequests(sql, saleId, span, step, buckets);
            addLevels(sql, saleId, span, step, buckets);
            funnel = funnel.plus(sql.first("SELECT * FROM sale_funnels WHERE sale_id = ?", Replay::funnel, saleId)
                            .orElse(Funnel.EMPTY))
                    .plus(Funnel.ofPaid(paidOrders(sql, saleId)));
        }
        Tally total = new Tally();
        List<Series.Point> points = new ArrayList<>();
        for (Bucket bucket : buckets) {
            total.add(bucket.tally);
            Instant at = Instant.ofEpochSecond(span.first + step * points.size());
            points.add(new Series.Point(
                    at, bucket.tally.outcomes(), bucket.tally.latency(), bucket.stock, bucket.lagMillis));
        }
        return new Series(kind.format(id), (int) step, points, total.outcomes(), total.latency(), funnel);
    }

    /** Empty, with its last second before its first, where nothing happened. */
    private static Span activity(Sql sql, List<Long> saleIds, Span asked) {
        List<Span> spans = new ArrayList<>();
        for (long saleId : saleIds) {
            for (String table : List.of("sale_requests", "sale_levels")) {
                spans.addAll(sql.list(
                        "SELECT MIN(at_second), MAX(at_second) FROM " + table + IN_RANGE,
                        row -> new Span(row.getLong(1), row.getLong(2)),
                        saleId,
                        asked.first,
                        asked.last));
            }
        }
        return spans.stream()
                .filter(span -> span.first > 0)
                .reduce((one, other) -> new Span(Math.min(one.first, other.first), Math.max(one.last, other.last)))
                .orElse(new Span(1, 0));
    }

    private static void addRequests(Sql sql, long saleId, Span span, long step, List<Bucket> buckets) {
        sql.each(
                "SELECT at_second, tally FROM sale_requests" + IN_RANGE,
                row -> buckets.get((int) ((row.getLong(1) - span.first) / step))
                        .tally
                        .add(ByteBuffer.wrap(row.getBytes(2).getBytes())),
                saleId,
                span.first,
                span.last);
    }

    /** Levels are stored only when they move, so each stands until the next. */
    private static void addLevels(Sql sql, long saleId, Span span, long step, List<Bucket> buckets) {
        Map<Integer, StockLevels> moves = new HashMap<>();
        sql.each(
                "SELECT * FROM sale_levels" + IN_RANGE + " ORDER BY at_second",
                row -> {
                    int at = (int) ((row.getLong("at_second") - span.first) / step);
                    moves.put(at, levels(row));
                    buckets.get(at).lagMillis = Math.max(buckets.get(at).lagMillis, row.getLong("lag_millis"));
                },
                saleId,
                span.first,
                span.last);
        StockLevels stock = sql.first(
                        "SELECT * FROM sale_levels WHERE sale_id = ? AND at_second < ? ORDER BY at_second DESC LIMIT 1",
                        Replay::levels,
                        saleId,
                        span.first)
                .orElse(null);
        for (int at = 0; at < buckets.size(); at++) {
            stock = moves.getOrDefault(at, stock);
            Bucket bucket = buckets.get(at);
            if (stock != null) {
                bucket.stock = bucket.stock == null ? stock : bucket.stock.plus(stock);
            }
        }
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
