package io.seckill.model.order;

import io.seckill.model.Doc;
import java.time.Instant;

/** A time when Redis lost a sale's gate. Purchases that MySQL did not have by then ended as {@code gate_lost}. */
public record GateLoss(
        Instant at,

        @Doc("Those known to have been lost; more may have left no trace")
        int purchases) {}
