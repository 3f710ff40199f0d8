package io.seckill.server.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call to the gate decided for one sale. It stays in the gate's outbox until the ledger has it, travels as
 * the one line that the script wrote, and is stored whole or not at all.
 *
 * @param inLobby whether its orders were made before a fair start
 * @param replaced the entry in a lobby whose place its one order takes
 */
public record Entry(
        long gateId,
        long saleId,
        int epoch,
        int number,
        long atMillis,
        List<Reservation> reservations,
        @Nullable Withdrawal withdrawal,
        boolean inLobby,
        @Nullable OrderId replaced) {
    public Entry(
            long gateId,
            long saleId,
            int epoch,
            int number,
            long atMillis,
            List<Reservation> reservations,
            @Nullable Withdrawal withdrawal) {
        this(gateId, saleId, epoch, number, atMillis, reservations, withdrawal, false, null);
    }

    /**
     * One order.
     *
     * @param key the hash of the purchase's {@code Idempotency-Key}
     * @param ownPriceMinor null at the sale's first price
     */
    public record Reservation(
            OrderId id,
            long shopperId,
            int quantity,
            boolean waits,
            @Nullable Long key,
            @Nullable Long ownPriceMinor) {

        public Reservation(OrderId id, long shopperId, int quantity, boolean waits) {
            this(id, shopperId, quantity, waits, null, null);
        }

        boolean isPlain() {
            return key == null && ownPriceMinor == null;
        }

        public int units() {
            return waits ? 0 : quantity;
        }
    }

    /** Units taken off sale: by the merchant, or to be offered to the waitlist. */
    public record Withdrawal(String operation, int units) {
        public static final String FOR_WAITLIST = "waitlist-";

        boolean forWaitlist() {
            return operation.startsWith(FOR_WAITLIST);
        }
    }

    /** The {@link OrderId#entryStart} of its orders. */
    public OrderId start() {
        return OrderId.of(saleId, epoch, number, 0);
    }

    boolean isPlain() {
        return reservations.stream().allMatch(Reservation::isPlain);
    }

    /** What the entry adds to the gate's backlog. */
    public int weight() {
        return Math.max(1, reservations.size());
    }

    public int units() {
        return withdrawal != null
                ? withdrawal.units()
                : reservations.stream().mapToInt(Reservation::units).sum();
    }
}
