package io.seckill.server.books;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.webhook.WebhookEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
            return judge(order, amountMinor, currency, order == null ? 0 : order.amountMinor(sale));
        }

        /**
         * For a payment that must be of {@code dueMinor}: the total that its attempt froze. A wrong one never counts as a
         * second payment, which could later take the first one's place.
         */
        public @Nullable OwedReason take(
                @Nullable BookedOrder order, long amountMinor, String currency, long dueMinor) {
            OwedReason misfit = misfit(sale, dueMinor, amountMinor, currency);
            return misfit != null ? misfit : judge(order, amountMinor, currency, dueMinor);
        }

        private @Nullable OwedReason judge(
                @Nullable BookedOrder order, long amountMinor, String currency, long dueMinor) {
            if (order != null && (order.status() == OrderStatus.PAID || paid.containsKey(order.serial()))) {
                return OwedReason.SECOND;
            }
            if (order == null || order.status() != OrderStatus.HELD) {
                return OwedReason.LATE;
            }
            OwedReason misfit = misfit(sale, dueMinor, amountMinor, currency);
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
                            new Effect.Notice(WebhookEvent.ORDER_PAID, orders));
        }
    }

    private Money() {}

    /** Why staff cannot give so much of a payment back; null if they can. */
    public static @Nullable Problem whyNotRefundable(BookedPayment payment, long amountMinor, boolean disputed) {
        if (disputed) {
            return Problem.of(
                    ErrorCode.WRONG_STATE,
                    "The payment is disputed, so a refund would give the money back twice",
                    null);
        }
        if (payment.leftMinor() <= 0) {
            return Problem.of(ErrorCode.WRONG_STATE, "All of the payment has gone back, or is on its way", null);
        }
        return amountMinor > payment.leftMinor()
                ? Problem.of(
                        ErrorCode.BAD_FIELD,
                        "amountMinor must be at most " + payment.leftMinor() + ", which is what is left of the payment",
                        "amountMinor")
                : null;
    }

    /**
     * So much of a payment is to go back. The order ends at once, so that nobody ships it meanwhile, if that is all that is
     * left or its units are to go back. Otherwise it stays paid, as it does where another full payment can take this one's
     * place. An order that is refunded without a restock keeps its units, and stays its shopper's one live order.
     *
     * @param payments those of the order's that count, oldest first
     */
    public static Ruling refund(
            SaleBook book,
            @Nullable BookedOrder order,
            List<BookedPayment> payments,
            BookedPayment payment,
            long amountMinor,
            boolean restock) {
        boolean whole = amountMinor >= payment.leftMinor();
        List<Effect> effects = new ArrayList<>();
        if (whole && payment.state() == PaymentState.KEPT) {
            effects.add(new Effect.Owe(payment.id()));
        }
        if (order == null || !payment.equals(payer(payments))) {
            if (restock) {
                return new Ruling.Refused(
                        ErrorCode.WRONG_STATE, "This payment did not pay its order, so refunding it frees no units");
            }
        } else if (order.status() != OrderStatus.PAID) {
            if (restock && order.live()) {
                return refundedAlready("without");
            }
        } else if (restock) {
            effects.addAll(Exits.end(book, List.of(order), OrderStatus.REFUNDED, false));
        } else if (whole) {
            effects.add(payments.stream()
                    .filter(other -> couldPay(book.sale(), order, other))
                    .findFirst()
                    .<Effect>map(heir -> new Effect.Keep(heir.id()))
                    .orElseGet(() -> new Effect.Transition(List.of(order), OrderStatus.REFUNDED, true, false)));
        }
        return new Ruling.Granted(effects);
    }

    /** What {@link #refund} does to a paid order whose only payment goes back whole, for many such orders at once. */
    public static List<Effect> refundAll(SaleBook book, List<BookedOrder> paid, boolean restock) {
        return restock
                ? Exits.end(book, paid, OrderStatus.REFUNDED, false)
                : List.of(new Effect.Transition(paid, OrderStatus.REFUNDED, true, false));
    }

    /** A refund has arrived or has failed, and so much of the payment has now gone back. What failed is owed again. */
    public static List<Effect> afterRefund(BookedPayment payment, long refundedMinor) {
        if (refundedMinor >= payment.totalMinor()) {
            return List.of(new Effect.Repay(payment.id()));
        }
        return payment.state() == PaymentState.REFUNDED ? List.of(new Effect.Owe(payment.id())) : List.of();
    }

    /** All that was left of one payment has been given back by other means. Saying so again changes nothing. */
    public static Ruling refundPayment(
            SaleBook book,
            @Nullable BookedOrder order,
            List<BookedPayment> payments,
            BookedPayment refunded,
            boolean restock) {
        if (order != null
                && !order.live()
                && !restock
                && refunded.state() == PaymentState.REFUNDED
                && refunded.equals(payer(payments))) {
            return refundedAlready("with");
        }
        Ruling ruling = refund(book, order, payments, refunded, refunded.leftMinor(), restock);
        return ruling instanceof Ruling.Granted(List<Effect> effects)
                ? new Ruling.Granted(Stream.concat(effects.stream(), Stream.of(new Effect.Repay(refunded.id())))
                        .toList())
                : ruling;
    }

    /** The order itself has been refunded by other means, so no other payment takes its payer's place. */
    public static Ruling refundOrder(SaleBook book, BookedOrder order, List<BookedPayment> payments, boolean restock) {
        BookedPayment payer = payer(payments);
        return payer == null
                ? new Ruling.Refused(ErrorCode.WRONG_STATE, "The order has not been paid")
                : refundPayment(book, order, List.of(payer), payer, restock);
    }

    private static Ruling refundedAlready(String how) {
        return new Ruling.Refused(ErrorCode.WRONG_STATE, "The order has been refunded already, " + how + " a restock");
    }

    private static boolean couldPay(BookedSale sale, BookedOrder order, BookedPayment payment) {
        return payment.state() == PaymentState.OWED
                && payment.reason() == OwedReason.SECOND
                && payment.leftMinor() == payment.totalMinor()
                && misfit(sale, order.amountMinor(sale), payment.amountMinor(), payment.currency()) == null;
    }

    /** The payment that pays the order, or that paid it last. */
    public static @Nullable BookedPayment payer(List<BookedPayment> payments) {
        return payments.stream()
                .filter(payment -> payment.reason() == null)
                .reduce((earlier, later) -> earlier.state() == PaymentState.KEPT ? earlier : later)
                .orElse(null);
    }

    private static @Nullable OwedReason misfit(BookedSale sale, long dueMinor, long amountMinor, String currency) {
        if (!currency.equals(sale.currency())) {
            return OwedReason.WRONG_CURRENCY;
        }
        return amountMinor == dueMinor ? null : OwedReason.WRONG_AMOUNT;
    }
}
