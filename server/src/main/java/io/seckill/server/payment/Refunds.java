package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.model.payment.RefundState;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.BookedPayment;
import io.seckill.server.books.Money;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gives money back. A built-in provider's payment goes back through it, as a row that {@link RefundCalls} then sends. Any
 * other is given back by the merchant, and recorded here. Calls await.
 */
public final class Refunds {

    private final Database database;
    private final Ledger ledger;
    private final Providers providers;
    private final Runnable wakeSender;

    public Refunds(Database database, Ledger ledger, Providers providers, Runnable wakeSender) {
        this.database = database;
        this.ledger = ledger;
        this.providers = providers;
        this.wakeSender = wakeSender;
    }

    /** A repeat under the same id gives the first refund. */
    PaymentRefund create(long id, long paymentId, NewRefund request) {
        RefundRow refund = onOrder(find(paymentId).orderId(), book -> {
            Sql sql = book.books().sql();
            if (RefundRow.find(sql, id).isEmpty()) {
                Purse purse = book.purse();
                PaymentRow payment = purse.payment(paymentId);
                long amountMinor = requireNonNullElse(request.amountMinor(), purse.leftMinor(payment));
                begin(book, id, purse, purse.booked(), payment, amountMinor, request.restock());
            }
            return RefundRow.find(sql, id).orElseThrow();
        });
        wakeSender.run();
        return refund.show();
    }

    /** Gives back all that is left of the payment that paid the order, in whichever way it can go. A repeat changes nothing. */
    public Payment refundOrder(OrderId id, Refund refund) {
        Payment payment = onOrder(id, book -> {
            Purse purse = book.purse();
            PaymentRow payer =
                    purse.payer().filter(paid -> paid.source().builtIn()).orElse(null);
            if (payer == null) {
                return recordOrder(book, refund);
            }
            if (purse.leftMinor(payer) > 0) {
                begin(
                        book,
                        Ids.next(),
                        purse,
                        List.of(purse.booked(payer)),
                        payer,
                        purse.leftMinor(payer),
                        refund.restock());
            }
            return book.purse().payment(payer.id()).show();
        });
        wakeSender.run();
        return payment;
    }

    /**
     * Does what {@link #refundOrder} does, in one transaction, to those of one sale's orders that are plainly paid: by one
     * payment, of which nothing has gone back or is disputed. Gives these; the rest need {@link #refundOrder}.
     */
    public Set<OrderId> refundTogether(long saleId, List<OrderId> ids, Refund refund) {
        Set<OrderId> done = ledger.onSale(saleId, (books, sale) -> {
            Map<OrderId, OrderRow> orders = OrderRow.findAll(books.sql(), ids);
            List<PaymentRow> payments = plainPayments(books.sql(), ids).stream()
                    .filter(payment -> Optional.ofNullable(orders.get(payment.orderId()))
                            .filter(order -> order.status() == OrderStatus.PAID)
                            .isPresent())
                    .toList();
            if (!payments.isEmpty()) {
                List<BookedOrder> paid = payments.stream()
                        .map(payment ->
                                requireNonNull(orders.get(payment.orderId())).booked())
                        .toList();
                books.apply(sale, Money.refundAll(books.of(sale), paid, refund.restock()));
                RefundBook.addWhole(books, sale, payments, refund.restock());
            }
            return payments.stream().map(PaymentRow::orderId).collect(Collectors.toSet());
        });
        wakeSender.run();
        return done;
    }

    private List<PaymentRow> plainPayments(Sql sql, List<OrderId> ids) {
        String these = OrderId.condition(ids);
        Set<Long> touched = Set.copyOf(sql.list(
                "SELECT serial FROM refunds WHERE " + these + " UNION SELECT serial FROM disputes WHERE " + these,
                row -> row.getLong(1)));
        Map<OrderId, List<AttemptRow>> attempts =
                AttemptRow.where(sql, these).stream().collect(Collectors.groupingBy(AttemptRow::orderId));
        return PaymentRow.of(sql, ids).stream()
                .collect(Collectors.groupingBy(PaymentRow::orderId, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(ofOrder -> ofOrder.size() == 1)
                .map(List::getFirst)
                .filter(payment -> payment.state() == PaymentState.KEPT
                        && payment.totalMinor() > 0
                        && !touched.contains(payment.orderId().serial())
                        && (!payment.source().builtIn()
                                || canSend(payment, attempts.getOrDefault(payment.orderId(), List.of()))))
                .toList();
    }

    private void begin(
            RefundBook book,
            long id,
            Purse purse,
            List<BookedPayment> counted,
            PaymentRow payment,
            long amountMinor,
            boolean restock) {
        Books books = book.books();
        Problem problem =
                Money.whyNotRefundable(purse.booked(payment), amountMinor, Disputes.block(books.sql(), payment));
        if (problem != null) {
            throw new Refusal(problem, 1);
        }
        boolean sent = payment.source().builtIn();
        if (sent && !canSend(books.sql(), payment)) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "The payment was taken by an account at the provider whose keys are no longer set; refund it there");
        }
        books.apply(
                book.sale(),
                Money.refund(
                        books.of(book.sale()), book.order(), counted, purse.booked(payment), amountMinor, restock));
        book.add(id, purse, payment, sent ? RefundOrigin.STAFF : RefundOrigin.RECORDED, amountMinor, restock);
        if (!sent) {
            book.settle(id, RefundState.SUCCEEDED, null);
        }
    }

    /** Whether the account that took the payment is still set up. */
    boolean canSend(Sql sql, PaymentRow payment) {
        return payment.source().builtIn() && canSend(payment, AttemptRow.of(sql, payment.orderId()));
    }

    private boolean canSend(PaymentRow payment, List<AttemptRow> attempts) {
        return providers
                .get(ProviderName.valueOf(payment.source().name()))
                .filter(provider -> attempts.stream()
                        .anyMatch(attempt -> attempt.state() == AttemptState.PAID && attempt.madeWith(provider)))
                .isPresent();
    }

    /** Records that the order has been refunded by other means. A repeat changes nothing. */
    Payment recordOrder(OrderId id, Refund refund) {
        return onOrder(id, book -> recordOrder(book, refund));
    }

    private Payment recordOrder(RefundBook book, Refund refund) {
        BookedOrder order = Optional.ofNullable(book.order()).orElseThrow(() -> Refusal.notFound("order"));
        Purse purse = book.purse();
        Books books = book.books();
        books.apply(book.sale(), Money.refundOrder(books.of(book.sale()), order, purse.booked(), refund.restock()));
        return recordRest(book, purse, purse.payer().orElseThrow(), refund);
    }

    /** Records that the payment has been given back by other means. A repeat changes nothing. */
    Payment recordPayment(long id, Refund refund) {
        return onOrder(find(id).orderId(), book -> {
            Purse purse = book.purse();
            PaymentRow payment = purse.payment(id);
            Books books = book.books();
            books.apply(
                    book.sale(),
                    Money.refundPayment(
                            books.of(book.sale()),
                            book.order(),
                            purse.booked(),
                            purse.booked(payment),
                            refund.restock()));
            return recordRest(book, purse, payment, refund);
        });
    }

    /** Staff's word is taken for a provider's payment only once the provider cannot give it back. */
    private Payment recordRest(RefundBook book, Purse purse, PaymentRow payment, Refund refund) {
        long leftMinor = purse.leftMinor(payment);
        if (purse.sum(payment, RefundState.PENDING) > 0) {
            throw new Refusal(ErrorCode.WRONG_STATE, "A refund of this payment is on its way through the provider");
        }
        if (leftMinor > purse.owedMinor(payment) && canSend(book.books().sql(), payment)) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "This payment goes back through its provider: use POST /api/admin/payments/"
                            + Ids.PAYMENT.format(payment.id())
                            + "/refunds. A refund made at the provider is recorded by itself");
        }
        if (leftMinor > 0) {
            long id = Ids.next();
            book.add(id, purse, payment, RefundOrigin.RECORDED, leftMinor, refund.restock());
            book.settle(id, RefundState.SUCCEEDED, null);
        }
        return book.purse().payment(payment.id()).show();
    }

    /** Takes the provider's word on a refund, ours or one that was made there. Reports may repeat and come in any order. */
    Taken take(PaymentRow payment, Transaction.Refund report) {
        return onOrder(payment.orderId(), book -> {
            Purse purse = book.purse();
            RefundRow known = purse.refundsOf(payment)
                    .filter(refund -> report.reference().equals(refund.reference())
                            || Ids.REFUND.format(refund.id()).equals(report.refundId()))
                    .findFirst()
                    .orElse(null);
            boolean fits = known == null
                    ? report.amountMinor() > 0
                            && report.amountMinor() <= payment.totalMinor() - purse.sum(payment, RefundState.SUCCEEDED)
                    : report.amountMinor() == known.amountMinor();
            if (!fits || !report.currency().equals(payment.currency())) {
                return Taken.DIFFERS;
            }
            RefundRow refund =
                    known == null ? adopt(book, purse, purse.payment(payment.id()), report.amountMinor()) : known;

            RefundState state = switch (report.state()) {
                case PENDING -> RefundState.PENDING;
                case DONE -> RefundState.SUCCEEDED;
                case FAILED -> RefundState.FAILED;
            };
            // One that we took for refused may have been made after all, by an earlier call whose answer was lost.
            boolean news = state.compareTo(refund.state()) > 0
                    || (state == RefundState.SUCCEEDED
                            && refund.state() == RefundState.FAILED
                            && refund.reference() == null);
            if (news || refund.state() == RefundState.PENDING) {
                book.books()
                        .sql()
                        .update("UPDATE refunds SET reference = ? WHERE id = ?", report.reference(), refund.id());
            }
            if (news) {
                book.settle(refund.id(), state, report.failure());
            }
            return news || known == null ? Taken.RECORDED : Taken.KNOWN;
        });
    }

    private static RefundRow adopt(RefundBook book, Purse purse, PaymentRow payment, long amountMinor) {
        Books books = book.books();
        long id = Ids.next();
        books.apply(
                book.sale(),
                Money.refund(
                        books.of(book.sale()),
                        book.order(),
                        purse.booked(),
                        purse.booked(payment),
                        amountMinor,
                        false));
        book.add(id, purse, payment, RefundOrigin.PROVIDER, amountMinor, false);
        return RefundRow.find(books.sql(), id).orElseThrow();
    }

    /** The provider would not make the refund. */
    void refused(RefundRow refund, String reason) {
        onOrder(refund.orderId(), book -> {
            if (RefundRow.find(book.books().sql(), refund.id()).orElseThrow().state() == RefundState.PENDING) {
                book.settle(refund.id(), RefundState.FAILED, reason);
            }
            return refund;
        });
    }

    PaymentRow find(long paymentId) {
        return database.call(sql -> PaymentRow.find(sql, paymentId)).orElseThrow(() -> Refusal.notFound("payment"));
    }

    private <T> T onOrder(OrderId id, Function<RefundBook, T> work) {
        return ledger.onSale(id.saleId(), (books, sale) -> work.apply(new RefundBook(books, sale, id)));
    }
}
