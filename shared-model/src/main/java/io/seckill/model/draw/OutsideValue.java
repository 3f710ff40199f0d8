package io.seckill.model.draw;

import io.seckill.model.Doc;
import io.seckill.model.Limit;

public record OutsideValue(
        @Doc("It can be given once, after the close") @Limit(min = 1, max = 200)
        String outsideValue) {}
