package io.seckill.model.shop;

import io.seckill.model.Doc;
import java.time.Instant;

public record ServerTime(
        @Doc("On the clock by which sales open and holds lapse")
        Instant now) {}
