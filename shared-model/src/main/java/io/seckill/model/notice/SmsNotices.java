package io.seckill.model.notice;

/** What goes by SMS, besides codes, to a shopper who cannot be mailed. */
public enum SmsNotices {
    NONE,
    /** A win, a turn, a hold about to lapse and a reminder. */
    URGENT,
    ALL
}
