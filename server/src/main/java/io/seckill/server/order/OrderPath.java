package io.seckill.server.order;

import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;

/** The {@code {orderId}} of a route. */
public final class OrderPath {
    private OrderPath() {}

    /** 404 for text that is no order's id, or under {@code /api/sales/{id}} no order of that sale. */
    public static OrderId of(Call call) {
        return OrderId.parse(call.parameter("orderId"))
                .filter(id -> call.route().isAdmin() || id.saleId() == call.saleId())
                .orElseThrow(() -> Refusal.notFound("order"));
    }
}
