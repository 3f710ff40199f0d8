package io.seckill.server.payment.stripe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.stripe.model.Dispute;
import com.stripe.model.Refund;
import com.stripe.model.checkout.Session;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Transaction.DisputeState;
import io.seckill.server.payment.provider.Transaction.RefundState;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads Stripe's objects. A charge's id here is that of its payment intent. */
final class StripeTransactions {
    /** In metadata, which only a holder of the keys can set. A shopper can choose a payment link's client reference. */
    static final String ATTEMPT = "seckill_attempt";

    static final String REFUND = "seckill_refund";

    private StripeTransactions() {}

    /** Empty for what moves no money, or cannot be about an attempt. */
    static Optional<Transaction> of(Object object) {
        return switch (object) {
            case Session session -> charge(session).map(Transaction.class::cast);
            case Refund refund when refund.getPaymentIntent() != null -> Optional.of(refund(refund));
            case Dispute dispute when dispute.getPaymentIntent() != null -> Optional.of(dispute(dispute));
            default -> Optional.empty();
        };
    }

    /** A session that is complete but unpaid waits for a bank, and may still be paid. */
    static Standing standing(Session session) {
        return charge(session)
                .<Standing>map(Standing.Paid::new)
                .orElse("expired".equals(session.getStatus()) ? new Standing.Closed() : new Standing.Open());
    }

    static Transaction.Refund refund(Refund refund) {
        String currency = refund.getCurrency().toUpperCase(Locale.ROOT);
        RefundState state = switch (refund.getStatus()) {
            case "succeeded" -> RefundState.DONE;
            case "failed", "canceled" -> RefundState.FAILED;
            case null, default -> RefundState.PENDING;
        };
        return new Transaction.Refund(
                refund.getPaymentIntent(),
                refund.getId(),
                label(refund.getMetadata(), REFUND),
                StripeAmounts.fromStripe(refund.getAmount(), currency),
                currency,
                state,
                state == RefundState.FAILED ? requireNonNullElse(refund.getFailureReason(), refund.getStatus()) : "");
    }

    private static Optional<Transaction.Charge> charge(Session session) {
        String attemptId = label(session.getMetadata(), ATTEMPT);
        if (attemptId == null || !"paid".equals(session.getPaymentStatus())) {
            return Optional.empty();
        }
        String currency = session.getCurrency().toUpperCase(Locale.ROOT);
        return Optional.of(new Transaction.Charge(
                requireNonNull(session.getPaymentIntent()),
                attemptId,
                StripeAmounts.fromStripe(session.getAmountTotal(), currency),
                currency));
    }

    private static Transaction.Dispute dispute(Dispute dispute) {
        String currency = dispute.getCurrency().toUpperCase(Locale.ROOT);
        DisputeState state = switch (dispute.getStatus()) {
            case "won", "warning_closed" -> DisputeState.WON;
            // A chargeback is often prevented by giving the money back, which must not happen twice.
            case "lost", "prevented" -> DisputeState.LOST;
            default -> DisputeState.OPEN;
        };
        return new Transaction.Dispute(
                dispute.getPaymentIntent(),
                dispute.getId(),
                StripeAmounts.fromStripe(dispute.getAmount(), currency),
                currency,
                state,
                requireNonNullElse(dispute.getReason(), ""));
    }

    private static @Nullable String label(@Nullable Map<String, String> metadata, String key) {
        return metadata == null ? null : metadata.get(key);
    }
}
