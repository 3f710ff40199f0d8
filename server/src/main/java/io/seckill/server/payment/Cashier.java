package io.seckill.server.payment;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Money;
import io.seckill.server.books.Parts;
import io.seckill.server.delivery.Households;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.Standing;
import io.seckill.server.payment.PaymentRow.Reference;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SqlFault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Enters a batch of payments in the books. The statements for one sale's payments are the same however many they are. */
final class Cashier {
    static final Refusal NO_SUCH_ORDER = Refusal.notFound("order");

    private static final int MAX_TRIES = 4;

    /** A built-in provider's payment has an attempt, and may have its order as {@link Charged} saw it. */
    record Reported(
            OrderId orderId,
            NewPayment payment,
            PaymentSource source,
            @Nullable AttemptRow attempt,
            @Nullable BookedOrder held)
            implements Households.Payment {
        Reported(OrderId orderId, NewPayment payment, PaymentSource source) {
            this(orderId, payment, source, null, null);
        }

        /** A charge that is not the attempt's total has no parts to speak of. */
        static Reported of(Charged charged, Transaction.Charge charge) {
            AttemptRow attempt = charged.attempt();
            Parts parts = attempt.parts().totalMinor() == charge.amountMinor()
                            && attempt.currency().equals(charge.currency())
                    ? attempt.parts()
                    : new Parts(charge.amountMinor(), 0, 0, 0);
            return new Reported(
                    attempt.orderId(),
                    new NewPayment(
                            charge.chargeId(),
                            parts.goodsMinor(),
                            parts.shippingMinor(),
                            parts.taxMinor(),
                            charge.currency()),
                    Columns.source(attempt.provider()),
                    attempt,
                    charged.held());
        }

        @Override
        public @Nullable PostalAddress pricedFor() {
            return attempt == null ? null : attempt.frozen().details().address();
        }

        long totalMinor() {
            return payment.amountMinor() + payment.shippingMinor() + payment.taxMinor();
        }

        long includedTaxMinor() {
            return attempt != null && attempt.parts().totalMinor() == totalMinor()
                    ? attempt.parts().includedTaxMinor()
                    : 0;
        }

        @Nullable
        OwedReason judge(Money.Takings takings, @Nullable BookedOrder order, String currency) {
            return attempt == null
                    ? takings.take(order, payment.amountMinor(), currency)
                    : takings.take(
                            order, totalMinor(), currency, attempt.parts().totalMinor());
        }
    }

    sealed interface Verdict {
        /** A repeat gets the payment that was stored first. */
        record Recorded(PaymentRow payment) implements Verdict {}

        record Refused(Refusal refusal) implements Verdict {}

        /** The order is queued, or was never issued. */
        record Absent() implements Verdict {}

        /** Its sale may be stuck, and is kept out of the batches. */
        record Apart() implements Verdict {}
    }

    private final Books books;
    private final List<Reported> batch;
    private final boolean lookUp;
    private final Map<OrderId, BookedOrder> orders = new HashMap<>();
    private final Set<OrderId> absent = new HashSet<>();

    private Cashier(Books books, List<Reported> batch, boolean lookUp) {
        this.books = books;
        this.batch = batch;
        this.lookUp = lookUp;
        List<OrderId> ids = new ArrayList<>();
        for (Reported reported : batch) {
            if (lookUp || reported.held == null) {
                ids.add(reported.orderId);
            } else {
                orders.put(reported.orderId, reported.held);
            }
        }
        Set<Long> saleIds =
                batch.stream().map(reported -> reported.orderId.saleId()).collect(Collectors.toSet());
        if (ids.isEmpty()) {
            books.lockSales(saleIds);
        } else {
            books.lockSales(saleIds, OrderRow.query(ids, order -> orders.put(order.id(), order.booked())));
        }
        // Under the gates' locks no order is stored and no epoch is raised, so one reading is enough.
        ids.stream().filter(id -> !orders.containsKey(id)).forEach(absent::add);
        Standing.ofEarlierEpochs(books.sql(), List.copyOf(absent)).forEach(absent::remove);
    }

    /**
     * The verdicts are in the order of the batch, as if its payments had come one after another. The first try takes two round
     * trips, trusting that no reference is stored already and that attempts and orders are as they were read. If MySQL finds
     * otherwise, or another node has drawn one of the ids, the next looks first.
     */
    static List<Verdict> enter(Ledger ledger, List<Reported> batch, Executor teller) {
        for (int tries = 1; tries <= MAX_TRIES; tries++) {
            boolean lookUp = tries > 1;
            try {
                return ledger.transaction(books -> enter(books, batch, lookUp), teller);
            } catch (SqlFault e) {
                if (!e.isDuplicate() && !(e.isMismatch() && !lookUp)) {
                    throw e;
                }
            }
        }
        throw new Refusal(ErrorCode.UNAVAILABLE);
    }

    static List<Verdict> enter(Books books, List<Reported> batch, boolean lookUp) {
        return new Cashier(books, batch, lookUp).enter();
    }

    private List<Verdict> enter() {
        Map<Reference, PaymentRow> known = lookUp
                ? PaymentRow.byReference(
                        books.sql(), batch.stream().map(Cashier::referenceOf).toList())
                : new HashMap<>();
        Map<Reference, PaymentRow> fresh = new LinkedHashMap<>();
        Map<Long, Money.Takings> takings = new HashMap<>();
        List<Verdict> verdicts = new ArrayList<>();
        Map<Long, PaymentSource> confirmed = new HashMap<>();
        PaidAttempts attempts = new PaidAttempts(books);
        Households.Takings households = Households.takings(books, batch);
        for (Reported reported : batch) {
            SaleRow sale = books.find(reported.orderId.saleId()).orElse(null);
            if (sale == null || absent.contains(reported.orderId)) {
                verdicts.add(sale == null ? new Verdict.Refused(NO_SUCH_ORDER) : new Verdict.Absent());
                continue;
            }
            Reference reference =
                    new Reference(referenceOf(reported), !sale.policy().charges());
            PaymentRow first = known.get(reference);
            if (first == null) {

                OwedReason reason = households.refuses(reported)
                        ? OwedReason.HOUSEHOLD_LIMIT
                        : reported.judge(
                                takings.computeIfAbsent(sale.id(), _ -> new Money.Takings(sale)),
                                orders.get(reported.orderId),
                                currencyOf(reported, sale));
                if (reason == null) {
                    households.add(reported);
                }
                PaymentRow payment = row(reported, sale, reason);
                known.put(reference, payment);
                fresh.put(reference, payment);
                attempts.add(payment, reported.attempt);
                verdicts.add(new Verdict.Recorded(payment));
            } else if (reported.attempt != null) {
                // A repeat, or staff have entered it by hand before the provider's word came. If they chose the wrong
                // order, the daily comparison shows it.
                attempts.addRepeat(reported.attempt);
                if (isEnteredByHand(first, reported, sale)) {
                    confirmed.put(first.id(), reported.source);
                }
                verdicts.add(new Verdict.Recorded(first));
            } else {
                verdicts.add(repeat(first, row(reported, sale, null)));
            }
        }
        PaymentRow.insertAll(books.sql(), fresh);
        takings.forEach((saleId, taken) -> books.apply(books.find(saleId).orElseThrow(), taken.effects()));
        fresh.values().forEach(this::account);
        confirmed.forEach((id, source) -> books.sql().defer("UPDATE payments SET source = ? WHERE id = ?", source, id));
        households.store();
        attempts.write(lookUp);
        return verdicts;
    }

    /** Such a payment becomes its provider's, so that its refunds and disputes find it. */
    private static boolean isEnteredByHand(PaymentRow first, Reported reported, SaleRow sale) {
        return first.source() == PaymentSource.STAFF
                && first.state() == PaymentState.KEPT
                && first.refundedMinor() == 0
                && first.is(reported.orderId, reported.totalMinor(), currencyOf(reported, sale));
    }

    private void account(PaymentRow payment) {
        OrderId id = payment.orderId();
        SaleRow sale = books.find(id.saleId()).orElseThrow();
        books.receive(sale, payment.currency(), payment.parts(), payment.paidItsOrder());
        if (!payment.paidItsOrder()) {
            books.note(WebhookEvent.ORDER_REFUND_DUE, sale, id.serial(), id.serial(), Ids.PAYMENT.format(payment.id()));
        }
    }

    private PaymentRow row(Reported reported, SaleRow sale, @Nullable OwedReason reason) {
        NewPayment given = reported.payment;
        return new PaymentRow(
                Ids.next(),
                reported.orderId,
                referenceOf(reported),
                reason == null ? PaymentState.KEPT : PaymentState.OWED,
                reason,
                given.amountMinor(),
                given.shippingMinor(),
                given.taxMinor(),
                currencyOf(reported, sale),
                reported.source,
                books.nowMillis(),
                null,
                reported.includedTaxMinor(),
                0);
    }

    private static String referenceOf(Reported reported) {
        return reported.payment.reference().strip();
    }

    private static String currencyOf(Reported reported, SaleRow sale) {
        return requireNonNullElse(reported.payment.currency(), sale.currency()).toUpperCase(Locale.ROOT);
    }

    private static Verdict repeat(PaymentRow first, PaymentRow again) {
        return first.sameContentAs(again)
                ? new Verdict.Recorded(first)
                : new Verdict.Refused(new Refusal(
                        ErrorCode.REFERENCE_REUSED,
                        "The reference belongs to a payment for " + first.orderId() + " that differs from this one"));
    }
}
