package io.seckill.server.books;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a payment or a refund does to its order. */
public final class Money {

    /** Payments to one sale that are stored together. Each is judged as if those before it had been stored. */
    public static final class Takings {
        private final BookedSale sale;
        private final Map<Long, BookedOrder> paid = new LinkedHashMap<>();

        public Takings(BookedSale sale) {
            this.sale = sale;
        }

        /** Why the payment is owed back, or null if it pays its order. The order is null where it was lost with its gate. */
        public @Nullable OwedReason take(@Nullable BookedOrder order, long amountMinor, String currency) {
            if (order != null && (order.status() == OrderStatus.PAID || paid.containsKey(order.serial()))) {
                return OwedReason.SECOND;
            }
            if (order == null || order.status() != OrderStatus.HELD) {
                return OwedReason.LATE;
            }
            OwedReason misfit = misfit(sale, order, amountMinor, currency);
            if (misfit == null) {
                paid.put(order.serial(), order);
            }
            return misfit;
        }

        public List<Effect> effects() {
            List<BookedOrder> orders = List.copyOf(paid.values());
            int units = orders.stream().mapToInt(BookedOrder::quantity).sum();
            return orders.isEmpty()
                    ? List.of()
                    : List.of(
                            new Effect.Transition(orders, OrderStatus.PAID, true, false),
                            new Effect.Move(Account.HELD, Account.PAID, units, null),
                            new Effect.Notice(EventKind.ORDER_PAID, orders));
        }
    }

    private Money() {}

    /**
     * One payment has been given back. If it paid the order, another full payment takes its place, unless the order's units
     * are to go back too. The payments are all of the order's, oldest first.
     */
    public static Ruling refundPayment(
            SaleBook book,
            @Nullable BookedOrder order,
            List<BookedPayment> payments,
            BookedPayment refunded,
            boolean restock) {
        if (order == null || !refunded.equals(payer(payments))) {
            return restock
                    ? new Ruling.Refused(
                            ErrorCode.WRONG_STATE, "This payment did not pay its order, so refunding it frees no units")
                    : new Ruling.Granted(List.of(new Effect.Repay(refunded.id())));
        }
        return payments.stream()
                .filter(other -> !restock
                        && order.status() == OrderStatus.PAID
                        && other.state() == PaymentState.OWED
                        && other.reason() == OwedReason.SECOND
                        && misfit(book.sale(), order, other.amountMinor(), other.currency()) == null)
                .findFirst()
                .<Ruling>map(heir ->
                        new Ruling.Granted(List.of(new Effect.Repay(refunded.id()), new Effect.Keep(heir.id()))))
                .orElseGet(() -> refundOrder(book, order, payments, restock));
    }

    /** The order itself has been refunded. Without a restock it keeps its units, and stays its shopper's one live order. */
    public static Ruling refundOrder(SaleBook book, BookedOrder order, List<BookedPayment> payments, boolean restock) {
        BookedPayment payer = payer(payments);
        if (payer == null) {
            return new Ruling.Refused(ErrorCode.WRONG_STATE, "The order has not been paid");
        }
        if (order.status() != OrderStatus.PAID) {
            return order.live() == restock
                    ? new Ruling.Refused(
                            ErrorCode.WRONG_STATE,
                            "The order has been refunded already, " + (restock ? "without" : "with") + " a restock")
                    : new Ruling.Granted(List.of());
        }
        List<Effect> effects = new ArrayList<>();
        effects.add(new Effect.Repay(payer.id()));
        effects.addAll(
                restock
                        ? Exits.end(book, List.of(order), OrderStatus.REFUNDED, false)
                        : List.of(new Effect.Transition(List.of(order), OrderStatus.REFUNDED, true, false)));
        return new Ruling.Granted(effects);
    }

    /** The payment that pays the order, or that paid it last. */
    public static @Nullable BookedPayment payer(List<BookedPayment> payments) {
        return payments.stream()
                .filter(payment -> payment.reason() == null)
                .reduce((earlier, later) -> earlier.state() == PaymentState.KEPT ? earlier : later)
                .orElse(null);
    }

    private static @Nullable OwedReason misfit(BookedSale sale, BookedOrder order, long amountMinor, String currency) {
        if (!currency.equals(sale.currency())) {
            return OwedReason.WRONG_CURRENCY;
        }
        return amountMinor == order.amountMinor(sale) ? null : OwedReason.WRONG_AMOUNT;
    }
}
