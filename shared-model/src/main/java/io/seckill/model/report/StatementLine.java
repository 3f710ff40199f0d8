package io.seckill.model.report;

/** Received = kept + refunded + owed, each with shipping and tax. Kept = goods + shipping + tax. */
public record StatementLine(
        String currency,
        long payments,
        long receivedMinor,
        long keptMinor,
        long refundedMinor,
        long owedMinor,
        long keptGoodsMinor,
        long keptShippingMinor,
        long keptTaxMinor) {}
