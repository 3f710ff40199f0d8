package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.sim.harness.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what the clients were told with the SQL tables, once a round's sales have closed. It reads no counter of a sale. */
final class Judge {
    /** A release is stamped when its transaction begins, on a node's estimate of the clock, so nearer times prove nothing. */
    private static final long SLACK_MILLIS = 1000;

    private record Row(
            String id,
            long serial,
            History.Buyer buyer,
            int quantity,
            OrderStatus status,
            long createdAt,
            @Nullable Long heldAt,
            long endedAt) {}

    private record Payment(String order, boolean paid) {}

    private final Sql sql;
    private final History history;
    private final Round round;
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Row> rows = new HashMap<>();
    private final Map<String, Payment> payments = new HashMap<>();
    private final Set<Long> saleIds;

    Judge(Sql sql, History history, Round round) {
        this.sql = sql;
        this.history = history;
        this.round = round;
        saleIds = round.lots().stream().map(Round.Lot::number).collect(Collectors.toSet());
        String ofRound =
                saleIds.stream().map(String::valueOf).collect(Collectors.joining(",", " WHERE sale_id IN (", ")"));
        sql.list(
                        "SELECT o.*, (SELECT at FROM order_history h WHERE h.sale_id = o.sale_id AND h.serial = o.serial AND h.status = 'held') AS offered_at,"
                                + " (SELECT MIN(at) FROM order_history h WHERE h.sale_id = o.sale_id AND h.serial = o.serial AND h.status IN ('cancelled', 'expired', 'rejected')) AS ended_at,"
                                + " (SELECT allocation = 'draw' OR allocation = 'fair_start' AND o.created_at < starts_at FROM sales s WHERE s.id = o.sale_id) AS entered"
                                + " FROM orders o" + ofRound,
                        this::read)
                .forEach(row -> rows.put(row.id, row));
        sql.list(
                        "SELECT reference, sale_id, serial, reason IS NULL FROM payments" + ofRound,
                        row -> Map.entry(
                                row.getString(1),
                                new Payment(Ids.formatOrder(row.getLong(2), row.getLong(3)), row.getBoolean(4))))
                .forEach(payment -> payments.put(payment.getKey(), payment.getValue()));
    }

    private Row read(ResultSet row) throws SQLException {
        long saleId = row.getLong("sale_id");
        long serial = row.getLong("serial");
        long createdAt = row.getLong("created_at");
        OrderStatus status = Json.constant(OrderStatus.class, row.getString("status"));
        boolean waited = row.getInt("place") != 0 || row.getBoolean("entered");
        Long heldAt = status == OrderStatus.REJECTED
                ? null
                : waited ? row.getObject("offered_at", Long.class) : Long.valueOf(createdAt);
        return new Row(
                Ids.formatOrder(saleId, serial),
                serial,
                new History.Buyer(row.getLong("shopper_id"), saleId),
                row.getInt("quantity"),
                status,
                createdAt,
                heldAt,
                requireNonNullElse(row.getObject("ended_at", Long.class), Long.MAX_VALUE));
    }

    Finding judge(List<String> otherFaults, MoneyJudge.Verdict money) {
        notes.addAll(otherFaults);
        notes.addAll(money.notes());
        saleIds.stream().map(history.surprises::get).filter(Objects::nonNull).forEach(notes::add);
        int rejected = (int) sightings()
                .filter(order ->
                        !rows.containsKey(order.getKey()) || row(order.getKey()).status == OrderStatus.REJECTED)
                .count();
        if (!round.fault().mayReject()) {
            noted(rejected, "accepted purchases were rejected, though Redis lost nothing");
        }
        noted(winnersRefused(), "times a shopper with a live order was refused");
        return new Finding(
                round.fault(),
                rows.size() + money.orders(),
                payments.size() + money.charges(),
                rejected,
                noted(
                        round.lots().stream().mapToInt(this::oversold).sum(),
                        "more units were out at once than there were"),
                noted(
                                round.lots().stream().mapToInt(this::unitsLost).sum(),
                                "units are neither paid for nor back in their product, or are in both")
                        + money.unitsLost(),
                noted(doubleOrders(), "orders overlap another of the same shopper, or were never asked for"),
                noted(paymentsLost(), "payments differ between the clients and the tables") + money.chargesAstray(),
                noted(unresolved(), "accepted purchases have no outcome, or changed it after being rejected"),
                round.slowestRecovery(),
                notes);
    }

    private int noted(int count, String what) {
        if (count != 0) {
            notes.add(count + " " + what);
        }
        return count;
    }

    private Stream<Map.Entry<String, History.Sighting>> sightings() {
        return history.orders.entrySet().stream()
                .filter(order -> saleIds.contains(order.getValue().buyer().saleId()));
    }

    private Row row(String id) {
        return requireNonNull(rows.get(id));
    }

    private Stream<Row> rowsOf(Round.Lot lot) {
        return rows.values().stream().filter(row -> row.buyer.saleId() == lot.number());
    }

    private int oversold(Round.Lot lot) {
        Map<Long, Integer> steps = new TreeMap<>();
        rowsOf(lot).forEach(row -> {
            if (row.heldAt != null) {
                steps.merge(row.heldAt, row.quantity, Integer::sum);
                steps.merge(Math.max(row.heldAt, row.endedAt - SLACK_MILLIS), -row.quantity, Integer::sum);
            }
        });
        int out = 0;
        int peak = 0;
        for (int step : steps.values()) {
            out += step;
            peak = Math.max(peak, out);
        }
        return Math.max(0, peak - lot.stock());
    }

    private int unitsLost(Round.Lot lot) {
        long inProduct = sql.number("SELECT available FROM products WHERE id = ?", Ids.PRODUCT.parse(lot.productId()));
        return (int) Math.abs(lot.stock()
                - inProduct
                - rowsOf(lot)
                        .filter(row -> row.status == OrderStatus.PAID)
                        .mapToInt(Row::quantity)
                        .sum());
    }

    private int doubleOrders() {
        int found = 0;
        for (List<Row> own : rows.values().stream()
                .filter(row -> row.status != OrderStatus.REJECTED)
                .collect(Collectors.groupingBy(Row::buyer))
                .values()) {
            own.sort(Comparator.comparingLong(Row::serial));
            found += (int) IntStream.range(1, own.size())
                    .filter(i -> own.get(i).createdAt < own.get(i - 1).endedAt - SLACK_MILLIS)
                    .count();
            long unheardOf = own.stream()
                    .filter(row -> !history.orders.containsKey(row.id))
                    .count();
            found += (int) Math.max(0, unheardOf - history.unanswered.getOrDefault(own.get(0).buyer, 0));
        }
        return found;
    }

    private int winnersRefused() {
        Map<History.Buyer, List<Map.Entry<String, History.Sighting>>> byBuyer = sightings()
                .filter(order -> rows.containsKey(order.getKey()))
                .collect(Collectors.groupingBy(order -> order.getValue().buyer()));
        return (int) history.refusals.stream()
                .filter(refusal -> byBuyer.getOrDefault(refusal.buyer(), List.of()).stream()
                        .anyMatch(order -> order.getValue().firstSeenMillis() <= refusal.sentMillis()
                                && row(order.getKey()).endedAt - SLACK_MILLIS > refusal.answeredMillis()))
                .count();
    }

    private int paymentsLost() {
        Map<String, Payment> told = new HashMap<>();
        history.receipts.forEach((reference, receipt) -> {
            if (saleIds.contains(receipt.saleId())) {
                told.put(reference, new Payment(receipt.orderId(), receipt.paid()));
            }
        });
        long differing = Stream.concat(told.keySet().stream(), payments.keySet().stream())
                .distinct()
                .filter(reference -> !Objects.equals(told.get(reference), payments.get(reference)))
                .count();
        Map<String, Long> paying = payments.values().stream()
                .filter(Payment::paid)
                .collect(Collectors.groupingBy(Payment::order, Collectors.counting()));
        return (int) (differing
                + rows.values().stream()
                        .filter(row -> paying.getOrDefault(row.id, 0L) != (row.status == OrderStatus.PAID ? 1 : 0))
                        .count());
    }

    private int unresolved() {
        return (int) sightings()
                .filter(order -> {
                    Row row = rows.get(order.getKey());
                    List<OrderStatus> seen = order.getValue().statuses();
                    boolean toldRejected = seen.contains(OrderStatus.REJECTED);
                    if (row == null || row.status == OrderStatus.REJECTED) {
                        return seen.contains(OrderStatus.HELD) || (row == null && !toldRejected);
                    }
                    return toldRejected
                            || !row.buyer.equals(order.getValue().buyer())
                            || !Set.of(OrderStatus.PAID, OrderStatus.CANCELLED, OrderStatus.EXPIRED)
                                    .contains(row.status);
                })
                .count();
    }
}
