package io.seckill.model.sale;

public enum CaptchaKind {
    IMAGE,
    POW,
    NONE
}
