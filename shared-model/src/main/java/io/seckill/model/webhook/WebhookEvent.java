package io.seckill.model.webhook;

import io.seckill.model.Doc;
import io.seckill.model.Json;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What the outbox tells of. Webhooks get these as they are; mail and SMS are written from them. */
public enum WebhookEvent {
    @Doc("An order has got its units")
    ORDER_HELD,
    @Doc("An order is paid")
    ORDER_PAID,
    @Doc("A hold was cancelled or has expired")
    ORDER_LAPSED,
    @Doc("A payment is owed back")
    ORDER_REFUND_DUE,
    @Doc("A sale has started")
    SALE_OPENED,
    @Doc("A sale's last unit is held, which can happen again after a lapse")
    SALE_SOLD_OUT,
    @Doc("A sale's unsold units have gone back to the product")
    SALE_ENDED,
    @Doc("A shopper has entered a draw")
    ORDER_ENTERED,
    @Doc("An order is shipped")
    ORDER_SHIPPED,
    @Doc("Money has gone back, for all of a payment or a part")
    ORDER_REFUNDED,
    @Doc("A sale's draw is done")
    SALE_DRAWN,
    @Doc("A sale's times have changed")
    SALE_MOVED,
    @Doc("A sale was ended before it began, or before it was drawn")
    SALE_CANCELLED,
    @Doc("Staff should know of a trouble")
    TROUBLE_BEGAN,
    @Doc("That trouble is over")
    TROUBLE_ENDED;

    /** What an endpoint gets when it names no events. */
    public static final Set<WebhookEvent> USUAL = Collections.unmodifiableSet(EnumSet.range(ORDER_HELD, SALE_ENDED));

    /** As a message's {@code type} spells it: {@code order.refund_due}. */
    public String type() {
        return Json.name(this).replaceFirst("_", ".");
    }
}
