package io.seckill.server.report;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.report.OrderBatch;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.RefundBatch;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderPath;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Does one thing to many orders, each in a transaction of its own, since any may have to wait for its provider. */
public record OrderBatches(Clock clock, OrderFiles files, Holds holds, BiConsumer<OrderId, Refund> refund) {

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
                    cancel(OrderPath.of(call));
                    return files.read(OrderPath.of(call));
                }));
        routes.add(Route.post("/api/admin/order-cancellations", "Cancel many unpaid orders")
                .body(OrderBatch.class, BODY_BYTES)
                .answers(200, BatchOutcome.class)
                .resumable()
                .blocking(call -> each(call.body(OrderBatch.class).orderIds(), this::cancel)));
        routes.add(Route.post("/api/admin/order-refunds", "Refund many orders in whole")
                .body(RefundBatch.class, BODY_BYTES)
                .answers(200, BatchOutcome.class)
                .resumable()
                .blocking(call -> {
                    RefundBatch batch = call.body(RefundBatch.class);
                    return each(batch.orderIds(), id -> refund.accept(id, new Refund(batch.restock())));
                }));
    }

    private void cancel(OrderId id) {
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

    private BatchOutcome each(List<String> typed, Consumer<OrderId> action) {
        Set<OrderId> ids = new LinkedHashSet<>();
        for (int i = 0; i < typed.size(); i++) {
            String field = "orderIds[" + i + "]";
            ids.add(OrderId.parse(typed.get(i).strip())
                    .orElseThrow(() -> Refusal.badField(field, "is not an order's id")));
        }
        Instant deadline = clock.instant().plus(DEADLINE);
        List<BatchOutcome.Skipped> skipped = new ArrayList<>();
        for (OrderId id : ids) {
            try {
                if (clock.instant().isAfter(deadline)) {
                    throw new Refusal(ErrorCode.OVERLOADED, "The batch ran out of time; send this order again");
                }
                action.accept(id);
            } catch (Refusal refusal) {
                skipped.add(new BatchOutcome.Skipped(
                        id.toString(),
                        refusal.problem().code(),
                        refusal.problem().detail()));
            }
        }
        return new BatchOutcome(ids.size() - skipped.size(), skipped);
    }
}
