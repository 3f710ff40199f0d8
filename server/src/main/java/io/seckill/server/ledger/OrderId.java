package io.seckill.server.ledger;

import io.seckill.model.Ids;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * Names an order before MySQL has it. The serial is, from the top: the gate's epoch (15 bits), the number of the outbox
 * entry (28), the place in that entry (9) and a random part (11). So a sale's orders are stored in the order they won.
 */
public record OrderId(long saleId, long serial) {
    public static final int MAX_ENTRY_SIZE = 512;
    public static final int MAX_EPOCH = 0x7fff;

    private static final String PREFIX = Ids.ORDER_PREFIX;
    private static final int TAIL_BITS = 20;
    private static final int RANDOM_BITS = 11;
    private static final int EPOCH_SHIFT = 48;

    public static OrderId of(long saleId, int epoch, int entry, int tail) {
        return new OrderId(saleId, ((long) epoch << EPOCH_SHIFT) | ((long) entry << TAIL_BITS) | tail);
    }

    public static int tail(int place) {
        return (place << RANDOM_BITS) | ThreadLocalRandom.current().nextInt(1 << RANDOM_BITS);
    }

    public static Optional<OrderId> parse(String text) {
        int split = text.indexOf('_', PREFIX.length());
        if (!text.startsWith(PREFIX) || split < 0) {
            return Optional.empty();
        }
        long saleId = Ids.parseHex(text, PREFIX.length(), split);
        long serial = Ids.parseHex(text, split + 1, text.length());
        return saleId == Ids.NONE || serial == Ids.NONE ? Optional.empty() : Optional.of(new OrderId(saleId, serial));
    }

    /** A condition on the {@code orders} table that matches these ids, of which there must be at least one. */
    public static String condition(Collection<OrderId> ids) {
        Map<Long, List<Long>> serials = ids.stream()
                .collect(Collectors.groupingBy(
                        OrderId::saleId, Collectors.mapping(OrderId::serial, Collectors.toList())));
        return serials.entrySet().stream()
                .map(sale -> "sale_id = " + sale.getKey() + " AND serial IN " + Sql.in(sale.getValue()))
                .collect(Collectors.joining(" OR ", "(", ")"));
    }

    public int epoch() {
        return (int) (serial >>> EPOCH_SHIFT);
    }

    public int entry() {
        return (int) (serial >>> TAIL_BITS) & 0xfffffff;
    }

    /** The lowest id of this order's outbox entry, whose orders are stored together. */
    public OrderId entryStart() {
        return of(saleId, epoch(), entry(), 0);
    }

    @Override
    public String toString() {
        return Ids.formatOrder(saleId, serial);
    }
}
