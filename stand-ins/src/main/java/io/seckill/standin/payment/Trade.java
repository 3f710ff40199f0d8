package io.seckill.standin.payment;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One payment as a stand-in keeps it, under the stand-in's lock. */
public final class Trade {
    public enum RefundState {
        PENDING,
        DONE,
        FAILED
    }

    public static final class Refund {
        /** The merchant's id for it. */
        public final String name;

        public final String reference = StandIn.random(24);
        public final long amount;
        public final Instant created;
        public RefundState state = RefundState.PENDING;
        public boolean fromDashboard;
        public String noticeUrl = "";

        private Refund(String name, long amount, Instant created) {
            this.name = name;
            this.amount = amount;
            this.created = created;
        }
    }

    public final String attemptId;
    public final String reference;
    public final Instant created;
    public final Instant deadline;
    public final List<Refund> refunds = new ArrayList<>();

    /** What else the provider was told. */
    public JsonObject extra = new JsonObject();

    public long amount;
    public String currency;
    public String description = "";
    public String returnUrl = "/";
    public String noticeUrl = "";
    public String chargeId = "";
    public Instant paidAt = Instant.EPOCH;
    public boolean closed;
    public boolean foreign;

    public Trade(String attemptId, String reference, long amount, String currency, Instant created, Instant deadline) {
        this.attemptId = attemptId;
        this.reference = reference;
        this.amount = amount;
        this.currency = currency;
        this.created = created;
        this.deadline = deadline;
    }

    public boolean isPaid() {
        return !chargeId.isEmpty();
    }

    public boolean isOpen(Instant now) {
        return !isPaid() && !closed && now.isBefore(deadline);
    }

    public long refunded(RefundState state) {
        return refunds.stream()
                .filter(refund -> refund.state == state)
                .mapToLong(refund -> refund.amount)
                .sum();
    }

    public long refundable() {
        return isPaid() ? amount - refunded(RefundState.DONE) - refunded(RefundState.PENDING) : 0;
    }

    public Refund refund(String name, long refundAmount, Instant now) {
        Refund refund = new Refund(name, refundAmount, now);
        refunds.add(refund);
        return refund;
    }

    public Optional<Refund> refundNamed(String name) {
        return refunds.stream().filter(refund -> refund.name.equals(name)).findFirst();
    }

    void paid(String charge, Instant now) {
        chargeId = charge;
        paidAt = now;
    }

    /** As it is now, without its refunds. */
    Trade copy() {
        Trade copy = new Trade(attemptId, reference, amount, currency, created, deadline);
        copy.extra = extra.copy();
        copy.description = description;
        copy.returnUrl = returnUrl;
        copy.foreign = foreign;
        copy.paid(chargeId, paidAt);
        return copy;
    }
}
