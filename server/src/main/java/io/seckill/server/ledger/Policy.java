package io.seckill.server.ledger;

import io.seckill.model.sale.Pipeline;
import io.seckill.server.books.Account;

/**
 * How a sale is treated. {@link #of} is the one place that tells a rehearsal from a real sale, and one pipeline from
 * another; the rest of the code asks for the trait that it needs.
 *
 * @param crowd whose shoppers may take part: 0 for the real ones, or the id of the rehearsal that generated them
 * @param stockSource where its units come from, and go back to
 * @param listed whether shoppers are shown it, and staff may copy it
 * @param counted whether it is part of the shop's figures
 * @param notifies whether its events reach the webhooks
 * @param charges whether its orders lead to a checkout, and its payments are money
 * @param scripted whether its shoppers are programs, which are told a captcha's answer, keep their paths to the end, and
 *     may ask the gate until the sale is deleted
 */
public record Policy(
        long crowd,
        Account stockSource,
        boolean listed,
        boolean counted,
        boolean notifies,
        boolean charges,
        boolean scripted,
        Decider decider,
        boolean cachesReads) {

    private static final Policy REAL =
            new Policy(0, Account.PRODUCT, true, true, true, true, false, Decider.GATE_IN_BATCHES, true);

    /** Who decides a purchase. */
    public enum Decider {
        GATE_IN_BATCHES,
        GATE_ONE_BY_ONE,
        LEDGER_BY_LOCK,
        LEDGER_BY_VERSION
    }

    static Policy of(long saleId, int rehearsalShoppers, Pipeline pipeline) {
        if (rehearsalShoppers == 0) {
            return REAL;
        }
        Decider decider = switch (pipeline) {
            case BATCHED -> Decider.GATE_IN_BATCHES;
            case QUEUED -> Decider.GATE_ONE_BY_ONE;
            case DATABASE, CACHED -> Decider.LEDGER_BY_LOCK;
            case OPTIMISTIC -> Decider.LEDGER_BY_VERSION;
        };
        return new Policy(saleId, Account.OUTSIDE, false, false, false, false, true, decider, pipeline.cachesReads());
    }

    public boolean gated() {
        return decider == Decider.GATE_IN_BATCHES || decider == Decider.GATE_ONE_BY_ONE;
    }
}
