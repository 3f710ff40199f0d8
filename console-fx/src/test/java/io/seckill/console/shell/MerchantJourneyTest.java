package io.seckill.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.model.client.AdminClient;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sale from its product to its export, all by clicking. */
class MerchantJourneyTest {
    @TempDir
    Path home;

    @Test
    void plansRunsRehearsesAndSettlesASale() throws Exception {
        try (TestNode node = TestNode.start(Map.of());
                User user = User.beside(node, home)) {
            AdminClient admin = AdminClient.withToken(node.url(), node.admin().token());
            createProduct(user);
            scheduleSale(user);
            TestSale sale =
                    new TestSale(node, admin.sales().list(null).items().get(0).id());
            preload(user);
            assertThat(sale.audit().preloaded()).isTrue();
            openNow(user);

            user.clickText("Kettle").click("to-live").reads("state", "Open").reads("available", "20");
            List<String> orderIds = IntStream.range(0, 3)
                    .mapToObj(i -> sale.hold(node.shopper(), 1).orderId())
                    .toList();
            user.reads("held", "3").reads("available", "17");
            steer(user, sale);

            markPaid(user, orderIds.get(0));
            user.click("go-live").reads("paid", "1").reads("held", "2");
            assertThat(exportOrders(user)).contains(orderIds).contains("paid");
            compare(user);
        }
    }

    private static void createProduct(User user) {
        user.click("go-products").click("new-product");
        user.type("name", "Kettle")
                .type("sku", "KET-1")
                .type("stock", "50")
                .type("currency", "EUR")
                .type("priceMinor", "80");
        user.click("submit").findsNo("submit").sees("KET-1");
    }

    private static void scheduleSale(User user) {
        user.click("go-schedule")
                .click("new-sale")
                .click("add-product")
                .clickText("Kettle")
                .click("submit");
        user.type("price-KET-1", "20")
                .type("units-KET-1", "51")
                .sees("Only 50 available")
                .type("units-KET-1", "20");
        user.reads("discount", "75% off").reads("frozen", "20 of 50 units");
        // Far enough ahead that the server does not preload it by itself.
        LocalDate later = LocalDate.now(ZoneId.systemDefault()).plusDays(3);
        user.type("endsAt-date", later.plusDays(1).toString()).type("endsAt", "12:00");
        user.type("startsAt-date", later.toString()).type("startsAt", "12:00");
        user.click("submit").findsNo("submit").sees("Scheduled");
    }

    private static void preload(User user) {
        user.clickText("Kettle")
                .click("to-preflight")
                .reads("check-stock", "Ready")
                .reads("check-gate", "Attention");
        user.click("preload").reads("check-gate", "Ready");
    }

    private static void openNow(User user) {
        user.click("go-schedule")
                .clickText("Kettle")
                .click("edit")
                .click("start-now")
                .click("submit")
                .findsNo("submit");
    }

    private static void steer(User user, TestSale sale) {
        user.click("pause")
                .sees("Nobody can buy until you resume")
                .click("submit")
                .reads("state", "Paused");
        assertThat(sale.buy(sale.node().shopper()).text("code")).isEqualTo("paused");
        user.click("resume").click("submit").reads("state", "Open");
        user.click("restock")
                .type("delta", "5")
                .sees("which then has 25")
                .click("submit")
                .reads("available", "22");
    }

    private static void markPaid(User user, String orderId) {
        user.click("go-orders")
                .type("search", orderId)
                .holdsRows("orders", 1)
                .clickText("Kettle")
                .click("mark-paid");
        user.type("reference", "bank-1").click("submit").reads("order-status", "Paid");
    }

    private String exportOrders(User user) throws IOException {
        Path file = home.resolve("orders.csv");
        user.desktop().willChoose(file);
        user.click("go-schedule")
                .clickText("Kettle")
                .click("to-orders")
                .click("export")
                .click("export-orders")
                .sees("Saved " + file);
        return Files.readString(file);
    }

    private void compare(User user) {
        user.click("go-simulations")
                .click("new-simulation")
                .type("repeats", "2")
                .type("shoppers", "100")
                .type("stock", "20");
        user.click("warm-up").click("force").click("submit");
        user.reads("verdict", "Audit passed").sees("Database").sees("Batched");
        user.sees("Ceiling, estimated from CPU");
        assertThat(user.text("simulation-notes")).contains("Medians of 2 runs", "MySQL, Redis and RabbitMQ together");
        user.click("reports").click("open-report");
        Eventually.holds(() -> assertThat(user.desktop().browsed())
                .singleElement()
                .satisfies(page -> assertThat(Path.of(page)).isNotEmptyFile()));
    }
}
