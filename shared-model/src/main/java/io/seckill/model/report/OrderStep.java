package io.seckill.model.report;

import io.seckill.model.Doc;
import java.time.Instant;

public record OrderStep(
        Instant at,

        @Doc("`placed`, `shipped`, or the status that the order took")
        String step) {}
