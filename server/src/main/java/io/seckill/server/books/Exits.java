package io.seckill.server.books;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.webhook.WebhookEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What follows when an order ends: its units, its shopper's allowance and lapses, and the notice. */
public final class Exits {
    private Exits() {}

    /** A cancel by staff, or by erasure, is no lapse. */
    public static Ruling cancel(SaleBook book, BookedOrder order, boolean byShopper) {
        if (order.status() == OrderStatus.PAID || order.status() == OrderStatus.REFUNDED) {
            return new Ruling.Refused(ErrorCode.WRONG_STATE, "An order that has been paid cannot be cancelled");
        }
        if (order.status() == OrderStatus.ENTERED && entriesHaveClosed(book.sale(), book.nowMillis())) {
            return new Ruling.Refused(
                    ErrorCode.WRONG_STATE,
                    "The entries have closed; the order can be cancelled once it has been drawn");
        }
        return new Ruling.Granted(
                order.live() ? end(book, List.of(order), OrderStatus.CANCELLED, byShopper) : List.of());
    }

    private static boolean entriesHaveClosed(BookedSale sale, long nowMillis) {
        return sale.whyShut(nowMillis) == ErrorCode.ENDED || (sale.isFairStart() && !sale.isBeforeSealing(nowMillis));
    }

    /** For an entry in a lobby that the gate has exchanged for another. That was before the start, however late it is now. */
    public static List<Effect> replace(SaleBook book, BookedOrder entry) {
        return entry.status() == OrderStatus.ENTERED
                ? end(book, List.of(entry), OrderStatus.CANCELLED, false)
                : List.of();
    }

    /** For the held orders of a sale that is called off. */
    public static List<Effect> callOff(SaleBook book, List<BookedOrder> orders) {
        return end(book, orders, OrderStatus.CANCELLED, false);
    }

    /** For held orders whose time is up. */
    public static List<Effect> expire(SaleBook book, List<BookedOrder> orders) {
        return end(book, orders, OrderStatus.EXPIRED, true);
    }

    /** As {@link #expire}, except that a turn which ran while shoppers may have been cut off gets its whole time from then. */
    public static List<Effect> timeUp(SaleBook book, List<BookedOrder> orders, long cutOffMillis) {
        long renewedUntil =
                book.sale().isFairStart() ? requireNonNull(Deadlines.ofNewTurn(book.sale(), cutOffMillis)) : 0;
        List<Effect> effects = new ArrayList<>();
        orders.stream()
                .collect(Collectors.groupingBy(order -> order.unclaimed() && renewedUntil > book.nowMillis()))
                .forEach((spared, some) ->
                        effects.addAll(spared ? List.of(new Effect.Renew(some, renewedUntil)) : expire(book, some)));
        return effects;
    }

    /** One step of closing a waitlist: some of its orders expire, or if none is left the sale closes. */
    public static List<Effect> closeList(SaleBook book) {
        List<BookedOrder> some = book.line().fitting(0, Integer.MAX_VALUE, Turns.PAGE);
        return some.isEmpty() ? Supply.close(book) : end(book, some, OrderStatus.EXPIRED, false);
    }

    /** The orders all have one status. Only a hold can count against its shopper. */
    static List<Effect> end(SaleBook book, List<BookedOrder> orders, OrderStatus to, boolean shoppersDoing) {
        boolean held = orders.getFirst().status() == OrderStatus.HELD;
        List<Effect> effects = new ArrayList<>();
        if (held && shoppersDoing) {
            effects.addAll(lapse(book, orders, to));
        } else {
            effects.add(new Effect.Transition(orders, to, false, false));
        }
        if (held || orders.getFirst().status() == OrderStatus.PAID) {
            int units = orders.stream().mapToInt(BookedOrder::quantity).sum();
            boolean closed = book.sale().phase() == Phase.CLOSED;
            effects.add(new Effect.Move(
                    held ? Account.HELD : Account.PAID, closed ? Account.RETURNED : Account.AVAILABLE, units, null));
            effects.addAll(Turns.offer(book, units));
        }
        if (held) {
            effects.add(new Effect.Notice(WebhookEvent.ORDER_LAPSED, orders));
        }
        return effects;
    }

    /** Each counts against its shopper, except the first turn that they miss or decline in a sale. */
    private static List<Effect> lapse(SaleBook book, List<BookedOrder> orders, OrderStatus to) {
        List<BookedOrder> missed =
                orders.stream().filter(BookedOrder::unclaimed).toList();
        Set<Long> before = missed.isEmpty() ? Set.of() : book.line().missedBefore(missed);
        List<Effect> effects = new ArrayList<>();
        if (!missed.isEmpty()) {
            effects.add(new Effect.Miss(missed));
        }
        orders.stream()
                .collect(Collectors.groupingBy(order -> !order.unclaimed() || before.contains(order.shopperId())))
                .forEach((lapsed, some) -> effects.add(new Effect.Transition(some, to, false, lapsed)));
        return effects;
    }
}
