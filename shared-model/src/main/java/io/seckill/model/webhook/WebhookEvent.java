package io.seckill.model.webhook;

import io.seckill.model.Json;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What the outbox tells of. Webhooks get these as they are; mail and SMS are written from them. */
public enum WebhookEvent {
    ORDER_HELD,
    ORDER_PAID,
    /** Cancelled or expired. */
    ORDER_LAPSED,
    ORDER_REFUND_DUE,
    SALE_OPENED,
    SALE_SOLD_OUT,
    SALE_ENDED,
    ORDER_ENTERED,
    ORDER_SHIPPED,
    /** Money has gone back, for all of a payment or a part. */
    ORDER_REFUNDED,
    SALE_DRAWN,
    SALE_MOVED,
    /** Ended before it began, or before it was drawn. */
    SALE_CANCELLED,
    TROUBLE_BEGAN,
    TROUBLE_ENDED;

    /** What an endpoint gets when it names no events. */
    public static final Set<WebhookEvent> USUAL = Collections.unmodifiableSet(EnumSet.range(ORDER_HELD, SALE_ENDED));

    /** As a message's {@code type} spells it: {@code order.refund_due}. */
    public String type() {
        return Json.name(this).replaceFirst("_", ".");
    }
}
