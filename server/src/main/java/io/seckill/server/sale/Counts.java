package io.seckill.server.sale;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.sale.SaleCount;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What staff are told before they end or restock a sale. Unlike an audit, it reads no order. */
record Counts(Database database, Clock clock) {
    Route route() {
        return Route.get("/api/admin/sales/{id}/counts", "The counters of a sale, or of every sale of its campaign")
                .answersPage(SaleCount.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> new Page<>(database.call(sql -> read(sql, call.id(Ids.SALE))), null));
    }

    private List<SaleCount> read(Sql sql, long saleId) {
        long gateId = SaleRow.find(sql, saleId)
                .orElseThrow(() -> Refusal.notFound("sale"))
                .gateId();
        Map<Long, Integer> waiting = new HashMap<>();
        sql.each(
                "SELECT s.id, SUM(b.waiting) FROM sales s JOIN waitlist_blocks b ON b.sale_id = s.id WHERE s.gate_id = ? GROUP BY s.id",
                row -> waiting.put(row.getLong(1), row.getInt(2)),
                gateId);
        return sql.list(
                Listing.SELECT + "s.gate_id = ? AND s.phase <> 'deleted' ORDER BY s.starts_at, s.id",
                row -> {
                    Listing listing = Listing.read(row);
                    SaleRow sale = listing.row();
                    return new SaleCount(
                            listing.show(clock.millis()),
                            sale.available(),
                            sale.held(),
                            sale.paid(),
                            waiting.getOrDefault(sale.id(), 0),
                            row.getInt("in_product"));
                },
                gateId);
    }
}
