package io.seckill.model.defence;

public record SwitchChange(boolean enabled) {}
