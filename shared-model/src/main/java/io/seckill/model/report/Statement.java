package io.seckill.model.report;

import io.seckill.model.Doc;
import java.util.List;

/** The money of a sale or a campaign at one instant. */
public record Statement(
        @Doc("One for each currency") List<StatementLine> lines,
        long paidOrders,
        long paidUnits,
        @Doc("Of the paid orders") long shippedOrders,

        @Doc("Whether the payments kept for the paid orders were for exactly what those cost")
        boolean balanced) {}
