package io.seckill.server.payment.provider;

/**
 * A refund that we ask for.
 *
 * @param refundId 6 to 32 letters, digits and underscores, never used again
 * @param chargeId {@link Transaction.Charge#chargeId}
 * @param chargedMinor the whole of that charge
 */
public record RefundTerms(
        String refundId, String chargeId, long chargedMinor, long amountMinor, String currency, String noticeUrl) {}
