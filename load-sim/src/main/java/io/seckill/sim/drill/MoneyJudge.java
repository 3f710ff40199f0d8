package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.sim.harness.Sql;
import io.seckill.standin.payment.StandIn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds the payers' orders to the provider's books and to their mailboxes: each charge has one paid order or one refund. */
final class MoneyJudge {
    private static final String KIND = "X-Seckill-Notice";

    record Verdict(int orders, int charges, int unitsLost, int chargesAstray, List<String> notes) {}

    private final Sql sql;
    private final Round round;
    private final List<String> notes = new ArrayList<>();

    private MoneyJudge(Sql sql, Round round) {
        this.sql = sql;
        this.round = round;
    }

    /** Refunds and mail take their time, so a fault counts only if it is still there at the deadline. */
    static Verdict judge(Sql sql, Round round, long deadlineNanos) throws InterruptedException {
        round.payers().all().forEach(Payer::payLate);
        while (true) {
            Verdict verdict = new MoneyJudge(sql, round).look();
            if (verdict.notes.isEmpty() || System.nanoTime() - deadlineNanos > 0) {
                return verdict;
            }
            Thread.sleep(500);
        }
    }

    private Verdict look() {
        Round.Lot lot = round.payersLot();
        Map<String, OrderStatus> orders = new HashMap<>();
        sql.list(
                        "SELECT serial, status FROM orders WHERE sale_id = ?",
                        row -> Map.entry(
                                Ids.formatOrder(lot.number(), row.getLong(1)),
                                Json.constant(OrderStatus.class, row.getString(2))),
                        lot.number())
                .forEach(order -> orders.put(order.getKey(), order.getValue()));
        Map<String, List<StandIn.Charge>> charges = chargesByOrder(lot);
        int astray = (int) orders.keySet().stream()
                .filter(id -> !isSettled(id, requireNonNull(orders.get(id)), charges.getOrDefault(id, List.of())))
                .count();
        for (Payer payer : round.payers().all()) {
            OrderStatus status = orders.get(payer.orderId());
            check(
                    !payer.returned() || status == OrderStatus.REFUNDED,
                    payer.orderId() + " was refunded, but is " + status);
            checkMail(payer, status);
        }
        long paid = orders.values().stream().filter(OrderStatus.PAID::equals).count();
        int unitsLost = (int) Math.abs(lot.stock()
                - paid
                - sql.number("SELECT available FROM products WHERE id = ?", Ids.PRODUCT.parse(lot.productId())));
        check(unitsLost == 0, unitsLost + " of the payers' units are neither paid for nor back in their product");
        return new Verdict(
                orders.size(), charges.values().stream().mapToInt(List::size).sum(), unitsLost, astray, notes);
    }

    private Map<String, List<StandIn.Charge>> chargesByOrder(Round.Lot lot) {
        StandIn provider = round.stage().outside().provider();
        Map<String, String> orderOfAttempt = new HashMap<>();
        sql.list(
                        "SELECT id, sale_id, serial FROM payment_attempts",
                        row -> Map.entry(
                                Ids.ATTEMPT.format(row.getLong(1)),
                                row.getLong(2) == lot.number() ? Ids.formatOrder(lot.number(), row.getLong(3)) : ""))
                .forEach(attempt -> orderOfAttempt.put(attempt.getKey(), attempt.getValue()));
        Map<String, List<StandIn.Charge>> charges = new HashMap<>();
        for (StandIn.Charge charge : provider.books()) {
            String order = orderOfAttempt.get(charge.attemptId());
            if (order == null) {
                check(charge.foreign(), "The shop knows nothing of its charge " + charge);
                check(
                        charge.refunds() == 0
                                && sql.number("SELECT COUNT(*) FROM payments WHERE reference = ?", charge.chargeId())
                                        == 0,
                        "The shop has touched another shop's " + charge);
            } else if (!order.isEmpty()) {
                charges.computeIfAbsent(order, _ -> new ArrayList<>()).add(charge);
            }
        }
        check(provider.faults().tooManyRequests() == 0, "The provider was called too fast");
        return charges;
    }

    private boolean isSettled(String id, OrderStatus status, List<StandIn.Charge> charges) {
        long kept = charges.stream()
                .filter(charge -> charge.refunds() == 0 && charge.amount() == Shopper.PRICE_MINOR)
                .count();
        long givenBack = charges.stream()
                .filter(charge -> charge.refunds() == 1 && charge.refunded() == charge.amount())
                .count();
        return check(
                kept == (status == OrderStatus.PAID ? 1 : 0) && kept + givenBack == charges.size(),
                id + " is " + status + " with " + charges);
    }

    /** A message may come twice where a connection broke, but under one id. A receipt is dropped once it is no longer true. */
    private void checkMail(Payer payer, @Nullable OrderStatus status) {
        long receipts = messages(payer, "receipt");
        boolean refunded = status == OrderStatus.REFUNDED;
        check(
                refunded ? receipts <= 1 : receipts == (status == OrderStatus.PAID ? 1 : 0),
                payer.orderId() + " is " + status + " with " + receipts + " receipts");
        check(!refunded || messages(payer, "refunded") == 1, payer.orderId() + " was not told once of its refund");
    }

    private static long messages(Payer payer, String kind) {
        return payer.mail().stream()
                .filter(mail -> mail.header(KIND).equals(kind))
                .map(mail -> mail.header("Message-ID"))
                .distinct()
                .count();
    }

    private boolean check(boolean holds, String otherwise) {
        if (!holds) {
            notes.add(otherwise);
        }
        return holds;
    }
}
