package io.seckill.model.webhook;

import io.seckill.model.Json;

public enum WebhookEvent {
    ORDER_HELD,
    ORDER_PAID,
    /** Cancelled or expired. */
    ORDER_LAPSED,
    ORDER_REFUND_DUE,
    SALE_OPENED,
    SALE_SOLD_OUT,
    SALE_ENDED;

    /** As a message's {@code type} spells it: {@code order.refund_due}. */
    public String type() {
        return Json.name(this).replaceFirst("_", ".");
    }
}
