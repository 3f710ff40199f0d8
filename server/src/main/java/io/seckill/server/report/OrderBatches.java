package io.seckill.server.report;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.report.OrderBatch;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.RefundBatch;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.Cancellations;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderPath;
import io.seckill.server.payment.Refunds;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/**
 * Does one thing to many orders. The plain cases of a sale share a transaction. Each of the rest gets its own, which says why
 * it cannot be done or waits for its provider.
 */
public record OrderBatches(Clock clock, OrderFiles files, Holds holds, Cancellations cancellations, Refunds refunds) {

    /** So that a sale's books are never locked for long. */
    private static final int ORDERS_PER_TRANSACTION = 250;

    /** Well within the two minutes that the typed client waits. */
    private static final Duration DEADLINE = Duration.ofSeconds(60);

    private static final int BODY_BYTES = 64 * 1024;

    public void addTo(Routes routes) {
        routes.add(Route.post(
                        "/api/admin/orders/{orderId}/cancel",
                        "Cancel an unpaid order; it does not count against the shopper")
                .answers(200, OrderDetail.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ORDER_QUEUED)
                .resumable()
                .blocking(call -> {
                    cancelOne(OrderPath.of(call));
                    return files.read(OrderPath.of(call));
                }));
        routes.add(Route.post("/api/admin/order-cancellations", "Cancel many unpaid orders")
                .body(OrderBatch.class, BODY_BYTES)
                .answers(200, BatchOutcome.class)
                .resumable()
                .blocking(call -> cancel(parse(call.body(OrderBatch.class).orderIds()))));
        routes.add(Route.post("/api/admin/order-refunds", "Refund many orders in whole")
                .body(RefundBatch.class, BODY_BYTES)
                .answers(200, BatchOutcome.class)
                .resumable()
                .blocking(call -> {
                    RefundBatch batch = call.body(RefundBatch.class);
                    return refund(parse(batch.orderIds()), new Refund(batch.restock()));
                }));
    }

    /** It counts against no shopper. Awaits. */
    public BatchOutcome cancel(Collection<OrderId> ids) {
        return each(ids, cancellations::cancelTogether, this::cancelOne);
    }

    /** Awaits. */
    public BatchOutcome refund(Collection<OrderId> ids, Refund refund) {
        return each(
                ids,
                (saleId, some) -> refunds.refundTogether(saleId, some, refund),
                id -> refunds.refundOrder(id, refund));
    }

    private void cancelOne(OrderId id) {
        try {
            holds.cancel(id, false);
        } catch (Refusal refusal) {
            if (refusal.problem().code() != ErrorCode.NOT_FOUND) {
                throw refusal;
            }
            // The ledger lacks an order that is still queued, or that was lost with its gate.
            if (files.read(id).order().status() != OrderStatus.REJECTED) {
                throw new Refusal(ErrorCode.ORDER_QUEUED);
            }
        }
    }

    private static List<OrderId> parse(List<String> typed) {
        List<OrderId> ids = new ArrayList<>();
        for (int i = 0; i < typed.size(); i++) {
            String field = "orderIds[" + i + "]";
            ids.add(OrderId.parse(typed.get(i).strip())
                    .orElseThrow(() -> Refusal.badField(field, "is not an order's id")));
        }
        return ids;
    }

    private BatchOutcome each(
            Collection<OrderId> asked,
            BiFunction<Long, List<OrderId>, Set<OrderId>> together,
            Consumer<OrderId> alone) {
        Set<OrderId> ids = new LinkedHashSet<>(asked);
        Instant deadline = clock.instant().plus(DEADLINE);
        Set<OrderId> left = new LinkedHashSet<>(ids);
        for (List<OrderId> some : bySale(ids)) {
            try {
                requireTime(deadline);
                left.removeAll(together.apply(some.getFirst().saleId(), some));
            } catch (Refusal _) {
                // Each of them meets it again below, and is listed with it.
            }
        }
        List<BatchOutcome.Skipped> skipped = new ArrayList<>();
        for (OrderId id : left) {
            try {
                requireTime(deadline);
                alone.accept(id);
            } catch (Refusal refusal) {
                skipped.add(new BatchOutcome.Skipped(
                        id.toString(),
                        refusal.problem().code(),
                        refusal.problem().detail()));
            }
        }
        return new BatchOutcome(ids.size() - skipped.size(), skipped);
    }

    private static List<List<OrderId>> bySale(Set<OrderId> ids) {
        return ids.stream().collect(Collectors.groupingBy(OrderId::saleId)).values().stream()
                .flatMap(ofSale -> ofSale.stream().gather(Gatherers.windowFixed(ORDERS_PER_TRANSACTION)))
                .toList();
    }

    private void requireTime(Instant deadline) {
        if (clock.instant().isAfter(deadline)) {
            throw new Refusal(ErrorCode.OVERLOADED, "The batch ran out of time; send this order again");
        }
    }
}
