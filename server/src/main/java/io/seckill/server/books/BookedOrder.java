package io.seckill.server.books;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.order.OrderStatus;
import org.jspecify.annotations.Nullable;

/**
 * What the rules read of an order.
 *
 * @param live whether it has its units or waits for them
 * @param place on the waitlist, or 0
 * @param ownPriceMinor null where it was sold at its sale's first price
 * @param unclaimed whether it is held as a turn that has yet to be claimed
 */
public record BookedOrder(
        long serial,
        long shopperId,
        int quantity,
        OrderStatus status,
        boolean live,
        int place,
        @Nullable Long ownPriceMinor,
        boolean unclaimed) {

    /** For rules that do not ask what it costs. */
    public BookedOrder(long serial, long shopperId, int quantity, OrderStatus status, boolean live, int place) {
        this(serial, shopperId, quantity, status, live, place, null, false);
    }

    public long amountMinor(BookedSale sale) {
        return quantity * requireNonNullElse(ownPriceMinor, sale.firstPriceMinor());
    }
}
