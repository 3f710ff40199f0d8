package io.seckill.server.outbox;

import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes to the outbox for a transaction that does not go through {@link Books}. */
public final class Events {
    private Events() {}

    /** One event for each order, unless its sale tells nobody. */
    public static void note(Sql sql, WebhookEvent kind, Collection<OrderId> orders, long nowMillis) {
        if (orders.isEmpty()) {
            return;
        }
        Set<Long> telling = sql
                .list(
                        "SELECT * FROM sales WHERE id IN "
                                + Sql.in(orders.stream().map(OrderId::saleId).collect(Collectors.toSet())),
                        SaleRow::read)
                .stream()
                .filter(sale -> sale.policy().notifies())
                .map(SaleRow::id)
                .collect(Collectors.toSet());
        sql.insertAll(
                "INSERT INTO events (at, kind, sale_id, first_serial, last_serial)",
                orders.stream()
                        .filter(order -> telling.contains(order.saleId()))
                        .map(order -> new Object[] {nowMillis, kind, order.saleId(), order.serial(), order.serial()})
                        .toList(),
                "");
    }
}
