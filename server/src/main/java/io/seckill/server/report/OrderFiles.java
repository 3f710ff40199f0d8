package io.seckill.server.report;

import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderStep;
import io.seckill.server.delivery.Details;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import io.seckill.server.storefront.ShopPages;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Everything that is known of one order. Calls await. */
public record OrderFiles(Database database, Outboxes outboxes) {

    public OrderDetail read(OrderId id) {
        return database.snapshot(sql -> read(sql, id, null))
                .or(() -> {
                    OrderRow queued = database.call(sql -> SaleRow.find(sql, id.saleId())).stream()
                            .flatMap(sale -> outboxes.queued(sale).stream())
                            .filter(order -> order.id().equals(id))
                            .findFirst()
                            .orElse(null);
                    return database.snapshot(sql -> read(sql, id, queued));
                })
                .orElseThrow(() -> Refusal.notFound("order"));
    }

    private static Optional<OrderDetail> read(Sql sql, OrderId id, @Nullable OrderRow queued) {
        List<PaymentRow> payments = PaymentRow.of(sql, List.of(id));
        return OrderRow.find(sql, id)
                .or(() -> Optional.ofNullable(queued))
                .or(() -> payments.stream().findFirst().map(payment -> OrderRow.lost(id, payment.receivedAt())))
                .map(order -> new OrderDetail(
                        Summaries.of(sql, Map.of(id.saleId(), Listing.load(sql, id.saleId())), List.of(order))
                                .getFirst(),
                        Details.of(sql, id),
                        payments.stream().map(PaymentRow::show).toList(),
                        history(sql, order),
                        ShopPages.termsVersionAt(sql, Instant.ofEpochMilli(order.createdAt()))));
    }

    private static List<OrderStep> history(Sql sql, OrderRow order) {
        OrderId id = order.id();
        // Naming every status lets the key be used in full.
        String statuses = Arrays.stream(OrderStatus.values())
                .map(status -> "'" + Json.name(status) + "'")
                .collect(Collectors.joining(","));
        List<OrderStep> steps =
                new ArrayList<>(List.of(new OrderStep(Instant.ofEpochMilli(order.createdAt()), "placed")));
        steps.addAll(sql.list(
                "SELECT at, status FROM order_history WHERE sale_id = ? AND serial = ? AND status IN (" + statuses + ")"
                        + " UNION ALL SELECT shipped_at, 'shipped' FROM shipments WHERE sale_id = ? AND serial = ? ORDER BY 1",
                row -> new OrderStep(Instant.ofEpochMilli(row.getLong(1)), row.getString(2)),
                id.saleId(),
                id.serial(),
                id.saleId(),
                id.serial()));
        return steps;
    }
}
