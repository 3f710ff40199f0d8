package io.seckill.model.review;

import io.seckill.model.Doc;
import io.seckill.model.report.BatchOutcome;
import java.util.List;

/** How the orders stand afterwards, so a repeat gives the same answer. */
public record RemovalOutcome(
        @Doc("Accounts") int banned,
        @Doc("Orders that ended unpaid") int cancelled,
        int refunded,

        @Doc("Refunded orders that no built-in provider was paid for: their money is yours to send back")
        List<String> toRepay,

        List<BatchOutcome.Skipped> skipped) {}
