package io.seckill.server.review;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.review.GroupedOrder;
import io.seckill.model.review.Removal;
import io.seckill.model.review.RemovalOutcome;
import io.seckill.server.defence.Bans;
import io.seckill.server.delivery.Households;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.report.OrderBatches;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes a group out of a sale, in an order that lets none of its units come back to it. Calls await. */
public record Removals(Database database, Clock clock, Revisions revisions, OrderBatches batches) {

    private static final Set<OrderStatus> WAITING = EnumSet.of(OrderStatus.ENTERED, OrderStatus.WAITLISTED);
    private static final Set<OrderStatus> ENDED_UNPAID =
            EnumSet.of(OrderStatus.CANCELLED, OrderStatus.EXPIRED, OrderStatus.REJECTED);

    RemovalOutcome remove(long saleId, Removal removal, String staffName) {
        List<OrderId> ids = ids(saleId, removal.orderIds());
        Map<OrderId, GroupedOrder> before = read(ids);
        ids.stream().filter(id -> !before.containsKey(id)).findFirst().ifPresent(id -> {
            throw Refusal.notFound("stored order as " + id);
        });
        Set<String> banned = removal.ban()
                ? before.values().stream().map(GroupedOrder::shopperId).collect(Collectors.toSet())
                : Set.of();
        // A banned shopper is passed over in the line, even one whose entry can no longer be cancelled.
        Bans.addShoppers(revisions, banned, removal.reason(), staffName, clock.millis());
        Map<String, BatchOutcome.Skipped> skipped = new LinkedHashMap<>();
        note(batches.cancel(those(before, order -> WAITING.contains(order.status()))), skipped);
        note(batches.cancel(those(before, order -> order.status() == OrderStatus.HELD)), skipped);
        if (removal.refund()) {
            // Read again, since a hold may have been paid before it could be cancelled.
            note(
                    batches.refund(
                            those(read(ids), order -> order.status() == OrderStatus.PAID && !order.shipped()),
                            new Refund(true)),
                    skipped);
        }
        return outcome(banned.size(), ids, skipped);
    }

    private List<OrderId> ids(long saleId, List<String> typed) {
        List<Long> sales = database.call(sql -> Households.salesWith(sql, Reviews.sale(sql, saleId)));
        List<OrderId> ids = new ArrayList<>();
        for (String text : typed) {
            ids.add(OrderId.parse(text.strip())
                    .filter(id -> sales.contains(id.saleId()))
                    .orElseThrow(() -> Refusal.badField(
                            "orderIds[" + ids.size() + "]", "is not the id of an order of this sale")));
        }
        return ids.stream().distinct().toList();
    }

    private Map<OrderId, GroupedOrder> read(List<OrderId> ids) {
        return database.call(sql -> Reviews.orders(sql, ids));
    }

    private static List<OrderId> those(Map<OrderId, GroupedOrder> orders, Predicate<GroupedOrder> fits) {
        return orders.entrySet().stream()
                .filter(order -> fits.test(order.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static void note(BatchOutcome outcome, Map<String, BatchOutcome.Skipped> skipped) {
        outcome.skipped().forEach(order -> skipped.put(order.orderId(), order));
    }

    private RemovalOutcome outcome(int banned, List<OrderId> ids, Map<String, BatchOutcome.Skipped> refusals) {
        int cancelled = 0;
        int refunded = 0;
        List<String> toRepay = new ArrayList<>();
        List<BatchOutcome.Skipped> skipped = new ArrayList<>();
        for (GroupedOrder order : ids.stream().map(read(ids)::get).toList()) {
            if (ENDED_UNPAID.contains(order.status())) {
                cancelled++;
            } else if (order.status() == OrderStatus.REFUNDED) {
                refunded++;
                if (order.paidThrough() != null && !order.paidThrough().builtIn()) {
                    toRepay.add(order.orderId());
                }
            } else {
                skipped.add(refusals.getOrDefault(
                        order.orderId(),
                        new BatchOutcome.Skipped(
                                order.orderId(),
                                ErrorCode.WRONG_STATE,
                                order.shipped() ? "The order has been shipped" : "The order is paid")));
            }
        }
        return new RemovalOutcome(banned, cancelled, refunded, toRepay, skipped);
    }
}
