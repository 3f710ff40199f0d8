package io.seckill.server.draw;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.draw.LineStage;
import io.seckill.model.draw.Ranking;
import io.seckill.model.draw.Served;
import io.seckill.model.draw.SizeLine;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.LineTally;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the public status of fair starts from the ledger. */
final class SizeLines {
    private static final int SCORE_DIGITS = 16;

    private record Front(long saleId, int quantity, int place, long serial) {}

    private SizeLines() {}

    /** By sale. The fronts are read first, so the key that their scores need is there. */
    static Map<Long, SizeLine> read(Sql sql, Collection<Long> saleIds, long nowMillis) {
        Map<Long, List<Front>> fronts = sql
                .list(
                        "SELECT sale_id, quantity, place, serial FROM line_fronts WHERE sale_id IN " + Sql.in(saleIds)
                                + " ORDER BY sale_id, quantity",
                        row -> new Front(row.getLong(1), row.getInt(2), row.getInt(3), row.getLong(4)))
                .stream()
                .collect(Collectors.groupingBy(Front::saleId));
        Map<Long, SizeLine> lines = new HashMap<>();
        sql.each(
                "SELECT s.*, " + LineTally.WAITING + " FROM sales s WHERE s.id IN " + Sql.in(saleIds)
                        + " AND s.allocation = 'fair_start'",
                row -> lines.put(
                        row.getLong("id"), line(row, fronts.getOrDefault(row.getLong("id"), List.of()), nowMillis)));
        return lines;
    }

    private static SizeLine line(Row row, List<Front> fronts, long nowMillis) {
        SaleRow sale = SaleRow.read(row);
        String quantiles = row.stringOrNull("quantiles");
        String seed = quantiles == null ? null : row.getString("seed");
        String key = seed == null ? null : Ranking.key(seed, row.getString("list_hash"), null);
        return new SizeLine(
                Ids.SALE.format(sale.id()),
                sale.option(),
                stage(sale, key != null, nowMillis),
                sale.paused(),
                Instant.ofEpochMilli(sale.opensAt()),
                Instant.ofEpochMilli(sale.startsAt()),
                Instant.ofEpochMilli(sale.endsAt()),
                sale.priceMinor(),
                requireNonNull(sale.seedHash()),
                seed,
                seed == null ? null : row.getString("list_hash"),
                key,
                scores(requireNonNullElse(quantiles, "")),
                key == null
                        ? List.of()
                        : fronts.stream().map(front -> served(front, key)).toList(),
                sale.available(),
                sale.held(),
                LineTally.read(row));
    }

    private static LineStage stage(SaleRow sale, boolean ranked, long nowMillis) {
        if (sale.phase() == Phase.CLOSED || nowMillis >= requireNonNull(sale.waitlistEndsAt())) {
            return LineStage.CLOSED;
        }
        if (!ranked) {
            return sale.isBeforeSealing(nowMillis) ? LineStage.LOBBY : LineStage.DRAWING;
        }
        return sale.available() + sale.held() == 0 ? LineStage.SOLD_OUT : LineStage.SERVING;
    }

    private static List<String> scores(String digits) {
        return IntStream.range(0, digits.length() / SCORE_DIGITS)
                .mapToObj(i -> digits.substring(i * SCORE_DIGITS, (i + 1) * SCORE_DIGITS))
                .toList();
    }

    private static Served served(Front front, String key) {
        Integer latePlace = FairStart.latePlace(front.place);
        return latePlace != null
                ? new Served(front.quantity, null, null, latePlace)
                : new Served(
                        front.quantity,
                        front.place,
                        Ranking.score(key, new OrderId(front.saleId, front.serial).toString()),
                        null);
    }
}
