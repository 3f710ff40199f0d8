package io.seckill.model.notice;

import io.seckill.model.Doc;

public enum NoticeKind {
    @Doc("The shopper has entered a draw. Dropped once it is drawn, or they have left")
    ENTERED,
    @Doc("A draw gives them units; it has the deadline and a link to pay. Dropped once the hold is paid or over")
    WON,
    @Doc("Their place in the draw and on the waitlist. Dropped once their turn has come, or they have left")
    NOT_DRAWN,
    @Doc("A waitlist gives them units; it has the deadline and a link to pay. Dropped once the hold is paid or over")
    TURN,
    @Doc("A purchase waits to be paid. Dropped once the hold is paid or over")
    HELD,
    @Doc("A third of the payment window is left, or an hour if that is less. Dropped once the hold is paid or over")
    LAPSING,
    @Doc("The order is paid. Dropped once it is refunded")
    RECEIPT,
    @Doc("The order is shipped, with its tracking number. Dropped once it is refunded")
    SHIPPED,
    @Doc("Money has gone back, with the amount. Dropped if the refund has failed")
    REFUNDED,
    @Doc("15 minutes before a sale, if they asked. Dropped once it has begun, or they have undone it")
    REMINDER,
    @Doc(
            "The times have changed: to entrants, and to those with a reminder if the start has. Dropped if the sale has moved back or is over")
    SALE_MOVED,
    @Doc("The sale is called off: to its orders, and to those with a reminder")
    SALE_CANCELLED,
    @Doc("To staff: a trouble has begun")
    TROUBLE,
    @Doc("To staff: it is over")
    TROUBLE_OVER
}
