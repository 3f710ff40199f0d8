package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.Receipt;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.Statement;
import io.seckill.model.report.StatementLine;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.OrderId;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** What the tests of money do as staff. */
public record Till(Api admin) {
    public Till(TestNode node) {
        this(node.admin());
    }

    public static String newReference() {
        return "ref-" + Ids.next();
    }

    public static String orderPath(Order order) {
        return "/api/admin/orders/" + order.orderId();
    }

    public Answer pay(String orderId, JsonObject payment) {
        return admin.post("/api/admin/orders/" + orderId + "/payments", payment);
    }

    public Receipt pay(Order order, long amountMinor) {
        return pay(order.orderId(), JsonObject.of("reference", newReference(), "amountMinor", amountMinor))
                .expect(200)
                .as(Receipt.class);
    }

    public Receipt pay(Order order) {
        return pay(order, order.amountMinor());
    }

    public OrderDetail detail(Order order) {
        return admin.get(orderPath(order)).expect(200).as(OrderDetail.class);
    }

    public OrderStatus status(Order order) {
        return detail(order).order().status();
    }

    public List<Payment> payments(TestSale sale, String state) {
        return admin.get("/api/admin/payments?limit=1000&saleId=" + sale.id() + "&state=" + state)
                .expect(200)
                .page(Payment.class)
                .items();
    }

    /** The statement, which must add up. */
    public Statement statement(TestSale sale) {
        Statement statement =
                admin.get(sale.adminPath("/statement")).expect(200).as(Statement.class);
        assertThat(statement.balanced()).isTrue();
        assertThat(statement.lines())
                .allSatisfy(line -> assertThat(line.receivedMinor())
                        .isEqualTo(line.keptMinor() + line.refundedMinor() + line.owedMinor()));
        long turnover = admin.node()
                .database()
                .call(sql -> sql.number("SELECT SUM(received_minor) FROM turnover WHERE sale_id = ?", sale.number()));
        assertThat(turnover)
                .as("The accounts' sum of the sale")
                .isEqualTo(statement.lines().stream()
                        .mapToLong(StatementLine::receivedMinor)
                        .sum());
        return statement;
    }

    public List<CSVRecord> csv(String path) {
        try {
            String text = admin.get(path).expect(200).text().replaceFirst("^\uFEFF", "");
            return CSVParser.parse(text, CSVFormat.RFC4180.builder().setHeader().get())
                    .getRecords();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stores held orders in batches, as the worker does. The gate is not told, so the sale must not be bought from. */
    public List<OrderId> holdMany(TestSale sale, int count) {
        admin.post(sale.adminPath("/preload")).expect(200);
        int epoch = admin.node()
                .database()
                .call(sql -> GateRow.find(sql, sale.number()))
                .orElseThrow()
                .epoch();
        List<Entry> entries = new ArrayList<>();
        for (int from = 0; from < count; from += OrderId.MAX_ENTRY_SIZE) {
            int number = entries.size() + 1;
            entries.add(new Entry(
                    sale.number(),
                    sale.number(),
                    epoch,
                    number,
                    System.currentTimeMillis(),
                    IntStream.range(0, Math.min(OrderId.MAX_ENTRY_SIZE, count - from))
                            .mapToObj(place -> new Entry.Reservation(
                                    OrderId.of(sale.number(), epoch, number, OrderId.tail(place)),
                                    Ids.next(),
                                    1,
                                    false))
                            .toList(),
                    null));
        }
        Intake.store(admin.node().parts().ledger(), entries);
        return entries.stream()
                .flatMap(entry -> entry.reservations().stream())
                .map(Entry.Reservation::id)
                .toList();
    }

    /** Moves a hold's deadline and its timer, so that no test waits out a window. */
    public void dueIn(Order order, long millis) {
        dueAt(List.of(order.orderId()), admin.node().parts().clock().millis() + millis);
    }

    /** For orders of one sale. */
    public void dueAt(List<String> orderIds, long atMillis) {
        List<OrderId> ids =
                orderIds.stream().map(id -> OrderId.parse(id).orElseThrow()).toList();
        admin.node().database().write(sql -> {
            // The lock that every writer of orders takes first; without it this deadlocks with them.
            long gateId = sql.number(
                    "SELECT gate_id FROM sales WHERE id = ?", ids.get(0).saleId());
            sql.number("SELECT id FROM gates WHERE id = ? FOR UPDATE", gateId);
            sql.update(
                    "UPDATE orders SET expires_at = ? WHERE status = 'held' AND " + OrderId.condition(ids), atMillis);
            sql.insertAll(
                    "INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial)",
                    ids.stream()
                            .map(id -> new Object[] {atMillis, id.saleId(), id.serial(), id.serial()})
                            .toList(),
                    "");
        });
    }

    public void lapse(Order order) {
        dueAt(List.of(order.orderId()), 1);
        Eventually.get(() -> status(order), status -> status == OrderStatus.EXPIRED);
    }
}
