package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.PaymentSource;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.payment.Cashier.Reported;
import io.seckill.server.payment.Cashier.Verdict;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CashierTest {
    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);

    private static Reported report(OrderId order, String reference, long amountMinor) {
        return new Reported(order, new NewPayment(reference, amountMinor, 0, 0, null), PaymentSource.STAFF);
    }

    private List<Verdict> enter(Reported... batch) {
        return Cashier.enter(node.parts().ledger(), List.of(batch), Runnable::run);
    }

    private static String told(Verdict verdict) {
        return switch (verdict) {
            case Verdict.Recorded(var payment) ->
                Json.name(payment.paidItsOrder() ? payment.receipt().outcome() : payment.reason());
            case Verdict.Refused(var refusal) -> Json.name(refusal.problem().code());
            default -> verdict.getClass().getSimpleName();
        };
    }

    @Test
    void aBatchIsJudgedAsIfItsPaymentsHadComeOneAfterAnother() {
        TestSale sale = node.sale(3);
        List<OrderId> orders = till.holdMany(sale, 3);
        OrderId elsewhere = till.holdMany(node.sale(1), 1).getFirst();
        Reported earlier = report(orders.get(0), Till.newReference(), 1000);
        Verdict stored = enter(earlier).getFirst();
        Reported first = report(orders.get(1), "参考 '?' " + Till.newReference(), 1000);

        List<Verdict> verdicts = enter(
                report(orders.get(1), Till.newReference(), 999),
                first,
                first,
                report(orders.get(1), Till.newReference(), 1000),
                report(orders.get(2), first.payment().reference(), 1000),
                earlier,
                report(elsewhere, Till.newReference(), 1000),
                report(new OrderId(sale.number(), orders.get(2).serial() + 1), Till.newReference(), 1000),
                report(new OrderId(1, 1), Till.newReference(), 1000));

        assertThat(verdicts)
                .map(CashierTest::told)
                .containsExactly(
                        "wrong_amount",
                        "paid",
                        "paid",
                        "second",
                        "reference_reused",
                        "paid",
                        "paid",
                        "Absent",
                        "not_found");
        assertThat(verdicts.get(2))
                .isEqualTo(verdicts.get(1))
                .isEqualTo(enter(first).getFirst());
        assertThat(verdicts.get(5)).isEqualTo(stored);
        assertThat(till.statement(sale).lines()).singleElement().satisfies(line -> {
            assertThat(line.keptMinor()).isEqualTo(2000);
            assertThat(line.owedMinor()).isEqualTo(1999);
        });
    }

    @Test
    void anOrderThatEndsAfterItWasReadIsNotPaid() {
        TestSale sale = node.sale(2);
        List<OrderId> ids = till.holdMany(sale, 2);
        List<Reported> batch = ids.stream()
                .map(id -> new Reported(
                        id,
                        new NewPayment(Till.newReference(), 1000, 0, 0, null),
                        PaymentSource.STAFF,
                        null,
                        node.database()
                                .call(sql -> OrderRow.find(sql, id))
                                .orElseThrow()
                                .booked()))
                .toList();
        till.admin()
                .post("/api/admin/orders/" + ids.getFirst() + "/cancel", "{}")
                .expect(200);

        assertThat(enter(batch.toArray(Reported[]::new))).map(CashierTest::told).containsExactly("late", "paid");
        assertThat(till.statement(sale).paidOrders()).isEqualTo(1);
    }

    @Test
    void threeHundredPaymentsTakeAsManyStatementsAsOne() {
        List<Reported> payments = till.holdMany(node.sale(301), 301).stream()
                .map(order -> report(order, Till.newReference(), 1000))
                .toList();

        assertThat(statementsFor(payments.subList(1, 301))).isEqualTo(statementsFor(payments.subList(0, 1)));
    }

    private long statementsFor(List<Reported> batch) {
        return node.parts().ledger().transaction(books -> {
            long before = statementsSoFar(books);
            assertThat(Cashier.enter(books, batch, false))
                    .map(CashierTest::told)
                    .containsOnly("paid");
            return statementsSoFar(books) - before;
        });
    }

    private static long statementsSoFar(Books books) {
        return books.sql()
                .list("SHOW SESSION STATUS LIKE 'Questions'", row -> row.getLong(2))
                .getFirst();
    }

    @Test
    void aReferenceThatAnotherNodeTakesMeanwhileIsRefusedAndTheRestOfTheBatchIsPaid() {
        String reference = Till.newReference();
        OrderId winner = till.holdMany(node.sale(1), 1).getFirst();
        TestSale sale = node.sale(2);
        List<OrderId> orders = till.holdMany(sale, 2);

        CompletableFuture<List<Verdict>> loser = node.parts().ledger().transaction(books -> {
            Cashier.enter(books, List.of(report(winner, reference, 1000)), false);
            books.sql().flush();
            CompletableFuture<List<Verdict>> other = CompletableFuture.supplyAsync(() ->
                    enter(report(orders.get(0), Till.newReference(), 1000), report(orders.get(1), reference, 1000)));
            Eventually.get(
                    () -> books.sql()
                            .number("SELECT COUNT(*) FROM information_schema.processlist"
                                    + " WHERE db = DATABASE() AND info LIKE 'INSERT INTO payments%'"),
                    waiting -> waiting > 0);
            return other;
        });

        assertThat(loser.join()).map(CashierTest::told).containsExactly("paid", "reference_reused");
        assertThat(till.payments(sale, "kept")).hasSize(1);
    }
}
