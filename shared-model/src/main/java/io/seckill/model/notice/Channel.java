package io.seckill.model.notice;

public enum Channel {
    MAIL,
    SMS
}
