package io.seckill.server.draw;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.ledger.Places;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Sql;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

/**
 * Copies a draw's ranks to the orders that are still entered, which nothing else may change. It goes in the order of the
 * table, which costs MySQL far less than the order of the ranks.
 */
final class Ranks {
    private static final int ORDERS_PER_COMMIT = 5000;
    private static final int WRITERS = 2;

    private final long saleId;
    private final long[] serials;
    private final int[] ranks;

    /** The serials ascend, and {@code order} has their indexes from rank 1 down. */
    Ranks(long saleId, long[] serials, int[] order) {
        this.saleId = saleId;
        this.serials = serials;
        ranks = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            ranks[order[i]] = i + 1;
        }
    }

    /** Awaits, and can be repeated. */
    void write(Database database) {
        Context desk = Vertx.currentContext();
        Executor beside = desk == null ? Runnable::run : task -> desk.runOnContext(_ -> task.run());
        Inbox writers = new Inbox(beside, WRITERS, 0);
        Future.join(IntStream.range(0, WRITERS)
                        .mapToObj(writer -> writers.submit(() -> writeShare(database, writer)))
                        .toList())
                .await();
    }

    private boolean writeShare(Database database, int writer) {
        int end = serials.length * (writer + 1) / WRITERS;
        for (int from = serials.length * writer / WRITERS; from < end; from += ORDERS_PER_COMMIT) {
            String update = update(from, Math.min(end, from + ORDERS_PER_COMMIT));
            database.write(sql -> sql.update(update));
        }
        return true;
    }

    /** These entries' orders, by rank. */
    List<BookedOrder> read(Sql sql, BitSet entries) {
        return sql
                .list(
                        "SELECT serial, shopper_id, quantity FROM orders WHERE sale_id = ? AND serial IN "
                                + Sql.in(entries.stream()
                                        .mapToObj(i -> serials[i])
                                        .toList()),
                        row -> new BookedOrder(
                                row.getLong(1),
                                row.getLong(2),
                                row.getInt(3),
                                OrderStatus.ENTERED,
                                true,
                                ranks[Arrays.binarySearch(serials, row.getLong(1))]),
                        saleId)
                .stream()
                .sorted(Comparator.comparingInt(BookedOrder::place))
                .toList();
    }

    /** For the winners who are not held at once. */
    void markWinners(Sql sql, List<BookedOrder> winners) {
        if (!winners.isEmpty()) {
            sql.update(
                    "UPDATE orders SET " + Places.ofWinners(winners) + " WHERE sale_id = ? AND serial IN "
                            + Sql.in(winners.stream().map(BookedOrder::serial).toList()),
                    saleId);
        }
    }

    private String update(int from, int to) {
        return "UPDATE orders FORCE INDEX (PRIMARY) SET status = 'waitlisted', place = "
                + Places.bySerial(Arrays.copyOfRange(serials, from, to), Arrays.copyOfRange(ranks, from, to))
                + " WHERE sale_id = " + saleId + " AND serial BETWEEN "
                + serials[from] + " AND " + serials[to - 1] + " AND status = 'entered'";
    }
}
