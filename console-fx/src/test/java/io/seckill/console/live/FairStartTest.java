package io.seckill.console.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.model.client.AdminClient;
import io.seckill.model.order.Order;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fair start, from the editor's suggestion to the end of its line, all by clicking. */
@Slow
class FairStartTest {
    @TempDir
    Path home;

    @Test
    void isSuggestedCheckedWatchedAndEnded() throws Exception {
        try (TestNode node = TestNode.start(Map.of());
                User user = User.beside(node, home).onLaptop()) {
            TestSale sale = schedule(node, user);
            look(user.click("go-preflight").sees("a turn must be claimed within"), "fair-preflight");

            List<Api> shoppers = Stream.generate(node::shopper).limit(5).toList();
            change(sale, "lobbyOpensAt", Instant.now());
            shoppers.forEach(shopper -> Eventually.get(() -> sale.buy(shopper).status(), status -> status == 202));
            look(user.click("go-live").reads("state", "Lobby").reads("lobby", "5"), "fair-lobby");
            user.click("restock")
                    .type("delta", "1")
                    .sees("They are drawn for at the start")
                    .click("submit");
            user.findsNo("submit")
                    .click("end")
                    .sees("the 5 shoppers in it get nothing")
                    .click("cancel");

            change(sale, "startsAt", Instant.now().plusSeconds(1));
            user.reads("open-turns", "2").reads("in-line", "3");
            answerATurn(sale, shoppers, "/claim");
            answerATurn(sale, shoppers, "/cancel");
            look(user.reads("claims", "1").reads("walk-aways", "1").reads("in-line", "2"), "fair-line");
            look(user.click("pause").sees("Everyone keeps their place"), "fair-pause")
                    .click("cancel");
            look(user.click("language").sees("首页").click("go-live").sees("已放弃"), "fair-line-zh");
            user.click("end").sees("队伍中的 2 位顾客").click("submit").reads("state", "已结束");
        }
    }

    private static TestSale schedule(TestNode node, User user) {
        AdminClient admin = AdminClient.withToken(node.url(), node.admin().token());
        String sku = admin.products().get(node.product(10)).sku();
        user.click("go-schedule")
                .click("new-sale")
                .click("add-product")
                .clickText(sku)
                .click("submit");
        String day = LocalDate.now(ZoneId.systemDefault()).plusDays(2).toString();
        user.type("price-" + sku, "30")
                .type("units-" + sku, "1")
                .type(
                        "endsAt-date",
                        LocalDate.now(ZoneId.systemDefault()).plusDays(4).toString());
        look(user.type("startsAt-date", day).finds("use-fair-start"), "fair-suggested");
        user.click("use-fair-start").findsNo("use-fair-start").reads("lobbyOpensAt", "15");
        look(user.type("claimSeconds", "300"), "fair-editor").click("submit").findsNo("submit");
        return new TestSale(
                node, AdminClient.all(admin.sales()::list).getFirst().id());
    }

    private static void change(TestSale sale, String field, Instant time) {
        sale.node()
                .admin()
                .send("PATCH", sale.adminPath(""), JsonObject.of(field, time.toString()))
                .expect(200);
    }

    private static void answerATurn(TestSale sale, List<Api> shoppers, String answer) {
        for (Api shopper : shoppers) {
            Order order = shopper.get("/api/sales/" + sale.id() + "/my-order").as(Order.class);
            if (order.claimBy() != null) {
                shopper.post(sale.orderPath(order.orderId()) + answer).expect(200);
                return;
            }
        }
        throw new AssertionError("Nobody has a turn");
    }

    private static User look(User user, String name) {
        assertThat(user.screenshot(name).layoutFaults()).as(name).isEmpty();
        return user;
    }
}
