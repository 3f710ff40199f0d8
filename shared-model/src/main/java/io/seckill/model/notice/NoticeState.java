package io.seckill.model.notice;

public enum NoticeState {
    PENDING,
    DELIVERED,
    /** Refused for good, or every attempt failed. It can still be resent. */
    FAILED,
    /** No longer true when its turn came, or its shopper could no longer be reached. */
    DROPPED
}
