package io.seckill.server.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Database;
import io.seckill.server.webhook.Receiver;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/orders.md. The suite leaves it out; name it with {@code -Dtest=MoneyBenchmark}. */
class MoneyBenchmark {
    private static final int ORDERS = 1_000_000;
    private static final int SEED_ROWS = 100_000;
    private static final int PAYMENTS = 10_000;
    private static final int PAYERS = 64;

    /** The node has no worker, which would rightly report the seeded books as unbalanced. */
    @Test
    void aMillionOrders() throws IOException {
        try (TestNode node = TestNode.start(Map.of("SECKILL_ROLE", "api"))) {
            OrdersApi api =
                    AdminClient.withToken(node.url(), node.admin().token()).orders();
            // With no payment window there are no timers, so a search for holds has to read every order.
            TestSale sale = node.sale(node.terms(ORDERS).putNull("paymentWindowSeconds"));
            seed(node.database(), sale.number());
            String middle = new OrderId(sale.number(), ORDERS / 2).toString();

            time("first page", () -> api.search(OrderFilter.ALL, null));
            time("middle page", () -> api.search(OrderFilter.ALL, middle));
            for (OrderStatus status : OrderStatus.values()) {
                time("status " + status, () -> api.search(new OrderFilter(null, status, null), null));
            }
            node.database().write(sql -> {
                sql.update("UPDATE sales SET payment_window_seconds = 600");
                sql.update(
                        "INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial) VALUES (?, ?, 0, 511)",
                        Long.MAX_VALUE,
                        sale.number());
            });
            time(
                    "status HELD with a payment window",
                    () -> api.search(new OrderFilter(null, OrderStatus.HELD, null), null));
            time("phone", () -> api.search(new OrderFilter(null, null, "13800500000"), null));
            time("id", () -> api.search(new OrderFilter(null, null, middle), null));
            time("one order", () -> api.get(middle));
            time("payments", () -> api.payments(sale.id(), null, null));
            time("statement", () -> api.statement(sale.id()));
            for (Export export : Export.values()) {
                long startNanos = System.nanoTime();
                try (InputStream file = api.export(sale.id(), export)) {
                    long bytes = file.transferTo(OutputStream.nullOutputStream());
                    System.out.printf(
                            "%s: %d MB in %.1f s%n", export.fileName(), bytes / 1_000_000, seconds(startNanos));
                }
            }
            assertThat(api.statement(sale.id()).paidOrders()).isEqualTo(ORDERS / 10);
        }
    }

    @Test
    void paymentsAndTheirWebhooks() throws InterruptedException {
        try (TestNode node = TestNode.start(Map.of("SECKILL_WEBHOOK_ALLOW", "127.0.0.1"));
                Receiver live = new Receiver();
                Receiver silent = new Receiver()) {
            AdminClient admin = AdminClient.withToken(node.url(), node.admin().token());
            silent.status = Receiver.SILENCE;
            admin.webhooks().create(new NewWebhook(silent.url(), List.of(), true));
            admin.webhooks().create(new NewWebhook(live.url(), List.of(WebhookEvent.ORDER_PAID), true));
            TestSale sale = node.sale(PAYMENTS + 1);
            List<OrderId> orders = new Till(node).holdMany(sale, PAYMENTS);
            ExecutorService payers = Executors.newFixedThreadPool(PAYERS);

            long startNanos = System.nanoTime();
            orders.forEach(id -> payers.execute(
                    () -> admin.orders().pay(id.toString(), new NewPayment(id.toString(), 1000, 0, 0, null))));
            payers.shutdown();
            assertThat(payers.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
            System.out.printf("payments: %.0f a second%n", PAYMENTS / seconds(startNanos));
            Eventually.get(live::count, count -> count >= PAYMENTS);
            System.out.printf("webhooks: %.0f a second%n", PAYMENTS / seconds(startNanos));
            assertThat(admin.orders().statement(sale.id()).paidOrders()).isEqualTo(PAYMENTS);
        }
    }

    /** One order in ten is paid and has an address, the oldest alone is held, and the rest have expired. */
    private static void seed(Database database, long saleId) {
        database.call(sql -> {
            sql.patient().execute("CREATE TABLE numbers (n INT PRIMARY KEY)");
            sql.insertAll(
                    "INSERT INTO numbers",
                    IntStream.range(0, SEED_ROWS)
                            .mapToObj(n -> new Object[] {n})
                            .toList(),
                    "");
            for (int from = 0; from < ORDERS; from += SEED_ROWS) {
                sql.update(
                        "INSERT INTO shoppers (id, phone) SELECT n + ?, CONCAT('+86', 13800000000 + n + ?) FROM numbers",
                        from,
                        from);
                sql.update(
                        "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, created_at)"
                                + " SELECT ?, n + ?, n + ?, 1, IF(n + ? = 0, 'held', IF(n % 10 = 1, 'paid', 'expired')), 1800000000000 + n FROM numbers",
                        saleId, from, from, from);
            }
            sql.update(
                    "INSERT INTO order_history SELECT sale_id, CONCAT(status), serial, created_at FROM orders WHERE status <> 'held'");
            sql.update(
                    "INSERT INTO payments SELECT sale_id, serial, serial, serial, FALSE, 'kept', NULL, 1000, 0, 0, 'EUR', 'staff', created_at, NULL FROM orders WHERE status = 'paid'");
            sql.update("INSERT INTO saved_details SELECT serial, ? FROM payments", Json.text(Addresses.of("张三")));
            return sql.update(
                    "UPDATE sales SET held = 1, available = available - 1, phase = 'closed' WHERE id = ?", saleId);
        });
    }

    private static void time(String name, Runnable call) {
        double[] millis = IntStream.range(0, 5)
                .mapToDouble(ignored -> {
                    long startNanos = System.nanoTime();
                    call.run();
                    return seconds(startNanos) * 1000;
                })
                .sorted()
                .toArray();
        System.out.printf("%s: median %.0f ms, slowest %.0f ms%n", name, millis[2], millis[4]);
    }

    private static double seconds(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
