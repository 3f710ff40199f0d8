package io.seckill.server.payment.provider;

import org.jspecify.annotations.Nullable;

/**
 * Money that moved, in the provider's signed or fetched word. Its merchant and mode have been checked. Its amount, in
 * minor units of ISO 4217, and its currency have not. It is another shop's unless its attempt or charge is known here.
 */
public sealed interface Transaction {
    /** The provider's id for the payment, in at most 255 characters. */
    String chargeId();

    record Charge(String chargeId, String attemptId, long amountMinor, String currency) implements Transaction {}

    /**
     * Money given back, by us or in the provider's dashboard.
     *
     * @param reference the provider's id for the refund, which is unique within its charge
     * @param refundId the id that it was asked for under, which is ours only if we know it; may be null for one made
     *     in the provider's dashboard
     * @param failure why it failed, or empty
     */
    record Refund(
            String chargeId,
            String reference,
            @Nullable String refundId,
            long amountMinor,
            String currency,
            RefundState state,
            String failure)
            implements Transaction {}

    record Dispute(
            String chargeId, String reference, long amountMinor, String currency, DisputeState state, String reason)
            implements Transaction {}

    /** A refund only moves down this list, so of two reports in any order the later constant is true. */
    enum RefundState {
        PENDING,
        DONE,
        FAILED
    }

    /** A dispute only moves down this list: a bank may overturn a loss. */
    enum DisputeState {
        OPEN,
        LOST,
        WON
    }
}
