package io.seckill.model.live;

public record Alive(boolean alive) {}
