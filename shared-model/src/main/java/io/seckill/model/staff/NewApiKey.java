package io.seckill.model.staff;

import io.seckill.model.Limit;
import io.seckill.model.Role;

public record NewApiKey(@Limit(min = 1, max = 64) String name, Role role) {}
