package io.seckill.model.captcha;

public record PurchasePath(String path) {}
