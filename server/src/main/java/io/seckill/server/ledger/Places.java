package io.seckill.server.ledger;

import io.seckill.server.books.BookedOrder;
import java.util.Comparator;
import java.util.List;

/** SQL that gives many orders each a place of its own, in one statement. */
public final class Places {
    private Places() {}

    /** The serials ascend. {@code INTERVAL} finds a row's among them by binary search, and {@code ELT} gives its place. */
    public static String bySerial(long[] serials, int[] places) {
        StringBuilder offsets = new StringBuilder();
        StringBuilder values = new StringBuilder();
        for (int i = 0; i < serials.length; i++) {
            offsets.append(',').append(serials[i] - serials[0]);
            values.append(',').append(places[i]);
        }
        return "ELT(INTERVAL(serial - " + serials[0] + offsets + ")" + values + ")";
    }

    /** The columns of a draw's winners, of whom there must be one. */
    public static String ofWinners(List<BookedOrder> winners) {
        List<BookedOrder> sorted = winners.stream()
                .sorted(Comparator.comparingLong(BookedOrder::serial))
                .toList();
        return "won = TRUE, place = "
                + bySerial(
                        sorted.stream().mapToLong(BookedOrder::serial).toArray(),
                        sorted.stream().mapToInt(BookedOrder::place).toArray());
    }
}
