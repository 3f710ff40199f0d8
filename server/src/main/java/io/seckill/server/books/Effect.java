package io.seckill.server.books;

import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.webhook.WebhookEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change that a rule asks the ledger to store. */
public sealed interface Effect {

    /** The operation names a change of stock, so that it is made once. */
    record Move(
            Account from, Account to, int units, @Nullable String operation) implements Effect {}

    /** The gate may sell this many more units, or none if the books moved without it. Less is what a lobby has taken. */
    record Free(int units) implements Effect {}

    /** Orders that wait take available units, and become held. In a fair start each must then be claimed. */
    record Hold(List<BookedOrder> orders) implements Effect {}

    /** Turns become holds with a payment window. */
    record Claim(List<BookedOrder> orders) implements Effect {}

    /** Turns stay open until then. */
    record Renew(List<BookedOrder> orders, long claimBy) implements Effect {}

    /** Turns have ended unclaimed by their shoppers' doing. */
    record Miss(List<BookedOrder> orders) implements Effect {}

    /** Orders of one status take another. One that is no longer live gives its shopper's allowance back. */
    record Transition(List<BookedOrder> orders, OrderStatus to, boolean live, boolean lapsed) implements Effect {}

    /** With no orders, it is about the sale. */
    record Notice(WebhookEvent kind, List<BookedOrder> orders) implements Effect {}

    record Advance(Phase phase) implements Effect {}

    record AdvanceStart(FairStart.Stage stage) implements Effect {}

    sealed interface OfPayment extends Effect {
        long paymentId();

        default PaymentState to() {
            return switch (this) {
                case Keep _ -> PaymentState.KEPT;
                case Owe _ -> PaymentState.OWED;
                case Repay _ -> PaymentState.REFUNDED;
            };
        }
    }

    /** A payment that was owed back now pays its order. */
    record Keep(long paymentId) implements OfPayment {}

    /** All of it is to go back, and has yet to arrive. */
    record Owe(long paymentId) implements OfPayment {}

    /** All of it has gone back. */
    record Repay(long paymentId) implements OfPayment {}
}
