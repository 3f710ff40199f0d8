package io.seckill.server.report;

import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the words in the search box point to: all the orders of some shoppers, and some orders more. */
record Matches(Set<Long> shoppers, Map<Long, Set<Long>> serialsBySale) {

    static Matches of(Set<Long> shoppers, Collection<OrderId> orders) {
        return new Matches(
                shoppers,
                orders.stream()
                        .collect(Collectors.groupingBy(
                                OrderId::saleId, Collectors.mapping(OrderId::serial, Collectors.toSet()))));
    }

    boolean include(OrderRow order) {
        return shoppers.contains(order.shopperId())
                || serialsBySale
                        .getOrDefault(order.id().saleId(), Set.of())
                        .contains(order.id().serial());
    }

    /** A condition on {@code sales s}. */
    String sales() {
        return "(FALSE" + (serialsBySale.isEmpty() ? "" : " OR s.id IN " + Sql.in(serialsBySale.keySet()))
                + (shoppers.isEmpty()
                        ? ""
                        : " OR s.id IN (SELECT sale_id FROM orders WHERE shopper_id IN " + Sql.in(shoppers) + ")")
                + ")";
    }

    /** Conditions on a sale's {@code orders o}, one for each key that they can use. */
    List<String> within(long saleId) {
        List<String> conditions = new ArrayList<>();
        if (!shoppers.isEmpty()) {
            conditions.add("o.shopper_id IN " + Sql.in(shoppers));
        }
        Set<Long> serials = serialsBySale.get(saleId);
        if (serials != null) {
            conditions.add("o.serial IN " + Sql.in(serials));
        }
        return conditions;
    }
}
