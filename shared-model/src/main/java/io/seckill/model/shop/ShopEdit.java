package io.seckill.model.shop;

import io.seckill.model.Limit;

public record ShopEdit(@Limit(min = 1, max = 60) String name) {}
