package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderStep;
import io.seckill.model.report.StatementLine;
import io.seckill.model.sale.Audit;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.order.Expiry;
import io.vertx.core.json.JsonObject;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Slow
class PaymentRaceTest {
    private static final int AT_ONCE = 10;

    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);

    private static String buy(TestSale sale, Api shopper) {
        return Eventually.get(() -> sale.buy(shopper), answer -> answer.status() != 503)
                .text("orderId");
    }

    /** Repeats the request as a client is told to after a 503. */
    private static Answer settled(CompletableFuture<Answer> sent, Supplier<Answer> again) {
        return sent.join().status() == 503 ? Eventually.get(again::get, answer -> answer.status() != 503) : sent.join();
    }

    private void expireNow(List<String> orderIds) {
        till.dueAt(orderIds, 1);
        new Expiry(
                        node.database(),
                        node.parts().clock(),
                        node.parts().ledger(),
                        node.parts().desk().isolation("Expiring", 1))
                .expireDue(0);
    }

    private Map<String, String> statuses(TestSale sale) {
        return till.csv(sale.adminPath("/orders.csv")).stream()
                .collect(Collectors.toMap(row -> row.get("orderId"), row -> row.get("status")));
    }

    @Test
    void aThousandPaymentsRacedAgainstExpiryEachPayOrAreOwed() {
        TestSale sale = node.sale(1000);
        List<String> orders = Stream.generate(node::shopper)
                .limit(1000)
                .parallel()
                .map(shopper -> buy(sale, shopper))
                .toList();
        sale.settledBooks();
        Map<String, String> expected = new HashMap<>();
        long headStartNanos = 1_000_000;

        for (int from = 0; from < orders.size(); from += AT_ONCE) {
            List<String> round = orders.subList(from, from + AT_ONCE);
            Function<String, JsonObject> payment = id -> JsonObject.of("reference", "race-" + id, "amountMinor", 1000);
            List<CompletableFuture<Answer>> sent = round.stream()
                    .map(id ->
                            till.admin().sendAsync("POST", "/api/admin/orders/" + id + "/payments", payment.apply(id)))
                    .toList();
            LockSupport.parkNanos(headStartNanos);
            expireNow(round);
            int paid = 0;
            for (int i = 0; i < AT_ONCE; i++) {
                String id = round.get(i);
                boolean won = settled(sent.get(i), () -> till.pay(id, payment.apply(id)))
                        .expect(200)
                        .text("outcome")
                        .equals("paid");
                expected.put(id, won ? "paid" : "expired");
                paid += won ? 1 : 0;
            }
            // The loser gets a longer start, which keeps the race close on any machine.
            headStartNanos = paid > AT_ONCE / 2 ? headStartNanos / 2 : Math.max(1_000_000, headStartNanos * 2);
        }

        int paid = Collections.frequency(expected.values(), "paid");
        assertThat(paid).isBetween(1, 999);
        assertThat(statuses(sale)).isEqualTo(expected);
        assertThat(sale.settledBooks())
                .extracting(Audit::paid, Audit::held, Audit::available)
                .containsExactly(paid, 0, 1000 - paid);
        assertThat(till.statement(sale).lines())
                .containsExactly(new StatementLine(
                        "EUR", 1000, 1_000_000, paid * 1000L, 0, (1000 - paid) * 1000L, paid * 1000L, 0, 0));
    }

    @Test
    void cancelsRacedAgainstTheWorkerAndExpiryReturnEachUnitOnce() {
        TestSale sale = node.sale(100);

        for (int i = 0; i < 100; i++) {
            Api shopper = node.shopper();
            String id = buy(sale, shopper);
            String staffPath = "/api/admin/orders/" + id + "/cancel";
            CompletableFuture<Answer> byShopper = shopper.sendAsync("POST", sale.orderPath(id) + "/cancel", null);
            CompletableFuture<Answer> byStaff = till.admin().sendAsync("POST", staffPath, null);
            LockSupport.parkNanos(i % 10 * 1_000_000L);
            expireNow(List.of(id));

            String status = settled(byShopper, () -> shopper.post(sale.orderPath(id) + "/cancel"))
                    .expect(200)
                    .text("status");
            OrderDetail detail = settled(byStaff, () -> till.admin().post(staffPath))
                    .expect(200)
                    .as(OrderDetail.class);
            assertThat(status).isIn("cancelled", "expired");
            assertThat(detail.history()).extracting(OrderStep::step).containsExactly("placed", status);
        }

        assertThat(sale.settledBooks())
                .extracting(Audit::available, Audit::held)
                .containsExactly(100, 0);
        Eventually.get(() -> sale.read().remaining(), remaining -> remaining == 100);
    }
}
