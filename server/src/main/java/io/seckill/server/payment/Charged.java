package io.seckill.server.payment;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that a provider has charged, read outside the lock of its sale's books so that the cashier has less to do within it.
 *
 * @param held its order, if that was held and claimed at the time
 */
record Charged(AttemptRow attempt, @Nullable BookedOrder held) {
    /** In the order of the attempts' ids. */
    static List<Optional<Charged>> findAll(Sql sql, List<Long> ids) {
        Map<Long, Charged> found = new HashMap<>();
        sql.each(
                "SELECT a.*, o.shopper_id, o.quantity, o.place, o.own_price_minor FROM payment_attempts a LEFT JOIN orders o"
                        + " ON o.sale_id = a.sale_id AND o.serial = a.serial AND o.status = 'held' AND o.turn IS NULL WHERE a.id IN "
                        + Sql.in(ids),
                row -> found.put(row.getLong("id"), new Charged(AttemptRow.read(row), heldOrder(row))));
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }

    private static @Nullable BookedOrder heldOrder(Row row) {
        Long shopperId = row.longOrNull("shopper_id");
        return shopperId == null
                ? null
                : new BookedOrder(
                        row.getLong("serial"),
                        shopperId,
                        row.getInt("quantity"),
                        OrderStatus.HELD,
                        true,
                        row.getInt("place"),
                        row.longOrNull("own_price_minor"),
                        false);
    }
}
