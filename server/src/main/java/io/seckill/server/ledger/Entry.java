package io.seckill.server.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call to the gate decided for one sale. It stays in the gate's outbox until the ledger has it, travels as
 * the one line of {@code text} that the script wrote, and is stored whole or not at all.
 */
public record Entry(
        long gateId,
        long saleId,
        int epoch,
        int number,
        long atMillis,
        List<Reservation> reservations,
        @Nullable Withdrawal withdrawal) {

    /** In a ticket, this bit asks for the waitlist if need be; in an entry, it marks an order that took no units. */
    private static final int WAITS = 0x80;

    public record Reservation(OrderId id, long shopperId, int quantity, boolean waits) {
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

    /** {@code gate sale epoch number at}, then {@code W operation units} or {@code R} and pairs of shopper and ticket. */
    public static Entry parse(String text) {
        String[] words = text.split(" ");
        if (words.length < 8 || words.length % 2 != 0) {
            throw new IllegalArgumentException("Not an outbox entry");
        }
        long gateId = Long.parseLong(words[0], 16);
        long saleId = Long.parseLong(words[1], 16);
        int epoch = Integer.parseInt(words[2]);
        int number = Integer.parseInt(words[3]);
        long atMillis = Long.parseLong(words[4]);
        if (words[5].equals("W")) {
            if (!words[6].matches("[\\w-]{1,64}") || Integer.parseInt(words[7]) <= 0) {
                throw new IllegalArgumentException("Not a withdrawal");
            }
            return new Entry(
                    gateId,
                    saleId,
                    epoch,
                    number,
                    atMillis,
                    List.of(),
                    new Withdrawal(words[6], Integer.parseInt(words[7])));
        }
        List<Reservation> reservations = new ArrayList<>(words.length / 2);
        for (int i = 6; i < words.length; i += 2) {
            int ticket = Integer.parseInt(words[i + 1], 16);
            reservations.add(new Reservation(
                    OrderId.of(saleId, epoch, number, ticket >>> 8),
                    Long.parseLong(words[i], 16),
                    ticket & (WAITS - 1),
                    (ticket & WAITS) != 0));
        }
        return new Entry(gateId, saleId, epoch, number, atMillis, reservations, null);
    }

    /** What the gate is told of an attempt: the tail of its order's serial, then the quantity, in seven hex digits. */
    public static String ticket(int tail, int quantity, boolean mayWait) {
        return Integer.toHexString(0x10000000 | (tail << 8) | (mayWait ? WAITS : 0) | Math.min(quantity, WAITS - 1))
                .substring(1);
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
