package io.seckill.model.notice;

public enum NoticeKind {
    ENTERED,
    WON,
    NOT_DRAWN,
    /** Units have come to someone on a waitlist. */
    TURN,
    /** A purchase that has yet to be paid. */
    HELD,
    LAPSING,
    RECEIPT,
    SHIPPED,
    REFUNDED,
    REMINDER,
    SALE_MOVED,
    SALE_CANCELLED,
    /** To staff. */
    TROUBLE,
    TROUBLE_OVER
}
