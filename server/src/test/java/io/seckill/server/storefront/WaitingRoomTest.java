package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seckill.model.draw.LineStatus;
import io.seckill.model.draw.Ranking;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A fair start, as its shoppers see it. */
class WaitingRoomTest extends InChromium {
    private static final String ATTENTION = Visitor.resource("attention.js");

    private record Rival(Api api, String orderId) {}

    @Test
    void anEntryIsChangedKeptAndClaimed() {
        List<TestSale> sizes = sizes(fairStart(2).put("maxQuantity", 2));
        TestSale large = sizes.getLast();
        Api me = signIn();
        shopper.withScript(ATTENTION).at(sizes.getFirst()).sees("Coming early or clicking fast changes nothing.");
        shopper.press("Enter the lobby").seesHeading("You are in the lobby").sees("The line is drawn in");
        shopper.press("42").type("Quantity", "2").findsItSound("lobby").press("Change my entry");
        shopper.finds("probe.fact('Item').endsWith('42 × 2')").seesDisabled("You are in the lobby");

        shopper.at(sizes.getFirst())
                .finds("probe.fact('Item').endsWith('42 × 2')")
                .seesValue("Quantity", "2");
        shopper.finds("called.wakeLocks > 0");
        start(large);
        shopper.looksAgain()
                .seesHeading("It's yours")
                .sees("Time left to claim")
                .sees("the seed that was promised");
        shopper.finds("document.title.startsWith(%s)", "It's yours").findsItSound("turn");
        shopper.press("Claim it").seesButton("Pay €20").seesNo("Time left to claim");
        assertThat(orderOf(me, large))
                .extracting(Order::status, Order::quantity, Order::claimBy)
                .containsExactly(OrderStatus.HELD, 2, null);
    }

    @Test
    @Slow
    void aTurnReachesAThrottledTabAndWhoeverMissesItCanJoinTheEnd() {
        TestSale sale = node.sale(fairStart(1));
        Api me = signIn();
        allowNotifications();
        shopper.withScript(ATTENTION).at(sale).press("Enter the lobby").sees("with a sound and a notification");
        Rival next = rivalAhead(sale, me);
        start(sale);
        turnOf(sale, next);
        shopper.looksAgain().seesFact("Ahead of you", "Nobody").seesFact("Your chance", "About even");
        shopper.findsItSound("in-line");

        String front = hideUntilThrottled();
        decline(sale, next);
        Eventually.get(() -> shopper.run("document.title"), title -> title.startsWith("It's yours"));
        assertThat(shopper.run("[document.hidden, called.notes > 0, called.notifications].join()"))
                .startsWith("true,true,It's yours");
        browser.bidi.send("browsingContext.close", JsonObject.of("context", front));
        shopper.command("browsingContext.activate", new JsonObject());

        Api latecomer = node.shopper();
        sale.buy(latecomer).expect(202);
        new Till(node).lapse(orderOf(me, sale));
        shopper.looksAgain().seesHeading("You missed your turn");
        shopper.waitsForTheButton().seesButton("Join the end of the line").findsItSound("missed");
        shopper.press("Join the end of the line").seesHeading("You are in line").seesNo("You missed your turn");
        new Till(node).pay(Eventually.get(() -> orderOf(latecomer, sale), order -> order.claimBy() != null));
        shopper.seesHeading("Nothing left to wait for").findsItSound("nothing-left");
    }

    @Test
    @Slow
    void oneOfAMillionPagesAsksTheNodesNothingUntilItsTurn() {
        TestSale sale = node.sale(fairStart(1));
        Api me = signIn();
        wire.on("/line", exchange -> {
            Wire.Reply reply = exchange.forward();
            if (reply.status() == 304) {
                exchange.answer(reply);
                return;
            }
            JsonObject status = reply.body().toJsonObject();
            status.getJsonArray("sizes")
                    .getJsonObject(0)
                    .getJsonObject("counts")
                    .put("latecomers", 1_000_000)
                    .put("turns", 100_000);
            exchange.answer(200, status);
        });
        shopper.withScript("Math.random = () => 0.5").at(sale).press("Enter the lobby");
        shopper.seesHeading("You are in the lobby");
        Rival ahead = rivalAhead(sale, me);
        shopper.run(
                "localStorage['seckill.session'] = JSON.stringify({ ...JSON.parse(localStorage['seckill.session']), lapsesAt: 1 })");
        wire.passed.clear();

        start(sale);
        shopper.seesHeading("You are in line");
        shopper.run("document.dispatchEvent(new Event('visibilitychange'))");
        long reads = wire.count("/line");
        Eventually.get(() -> wire.count("/line"), more -> more > reads + 1);
        assertThat(uncached()).isEmpty();

        decline(sale, ahead);
        shopper.seesHeading("It's yours").sees("Time left to claim").run("Math.random = () => 0");
        shopper.press("Claim it").seesButton("Pay €10");
        assertThat(uncached())
                .startsWith("refresh", "claim", "order")
                .containsOnly("refresh", "order", "claim", "payment", "delivery");
    }

    @Test
    @Slow
    void otherTabsAndDevicesKeepTheOnePlaceAndAnotherSeedIsNoticed() {
        List<TestSale> sizes = sizes(fairStart(1));
        TestSale large = sizes.getLast();
        Api me = signIn();
        shopper.at(sizes.getFirst()).seesButton("Enter the lobby");
        large.buy(me).expect(202);
        shopper.press("Enter the lobby")
                .finds("probe.fact('Item').endsWith('42')")
                .seesNo("reached the limit");

        String tab = browser.openWindow();
        new Visitor(browser, tab, wire.url())
                .opens("/orders.html")
                .seesHeading("You are in the lobby")
                .findsItSound("orders-in-lobby")
                .press("Go to your place")
                .seesHeading("You are in the lobby")
                .press("41")
                .press("Change my entry")
                .finds("probe.fact('Item').endsWith('41')");
        browser.bidi.send("browsingContext.close", JsonObject.of("context", tab));
        shopper.finds("probe.fact('Item').endsWith('41')").seesNo("Cancelled");

        allowNotifications();
        shopper.run("localStorage['seckill.seed.%s'] = '\"%s\"'"
                .formatted(sizes.getFirst().id(), Ranking.hash("another seed")));
        shopper.withScript(ATTENTION + "globalThis.asOnAndroid = true;")
                .reloads()
                .seesHeading("You are in the lobby");
        start(large);
        shopper.looksAgain().sees("The order does not come from the seed that was promised");
        shopper.finds("called.notifications.join().startsWith(%s)", "It's yours");
        shopper.press("Pass it on").press("Confirm").seesHeading("Cancelled");
        shopper.press("See the draw's proof")
                .sees("does not match the fingerprint that your browser noted")
                .sees("it does not prove that someone at the shop")
                .sees("It says nothing of latecomers")
                .findsItSound("fair-proof");
    }

    @Test
    @Slow
    void aLobbyOpensPausesAndClosesInChinese() {
        TestSale sale = node.sale(
                fairStart(1).put("lobbyOpensAt", Instant.now().plusSeconds(300).toString()));
        Api me = signIn();
        shopper.opens("/sale.html?lang=zh&id=" + sale.id()).sees("距候场开始").seesDisabled("尚未开始");
        shopper.findsItSound("before-lobby-chinese");
        change(sale, "lobbyOpensAt", Instant.now());
        shopper.looksAgain().press("进入候场").press("退出候场").press("确认").seesHeading("已取消");
        shopper.waitsForTheButton().press("进入候场").seesHeading("已进入候场").findsItSound("lobby-chinese");
        rivalAhead(sale, me);
        start(sale);
        shopper.looksAgain().seesHeading("排队中");

        node.admin().post(sale.adminPath("/pause")).expect(200);
        shopper.looksAgain().seesHeading("排队已暂停").findsItSound("paused-chinese");
        wire.on("/line", Wire.Exchange::cut);
        shopper.looksAgain().sees("暂时无法读取排队情况");
        wire.mend();
        node.admin().post(sale.adminPath("/end")).expect(200);
        shopper.seesHeading("排队已结束").seesNo("暂时无法读取排队情况").findsItSound("closed-chinese");
    }

    private JsonObject fairStart(int stock) {
        return node.fairStart(stock).put("claimSeconds", 300);
    }

    private void start(TestSale sale) {
        sale.start();
        Eventually.get(
                () -> line(sale).sizes(),
                all -> all.stream().anyMatch(size -> size.counts().turns() > 0));
    }

    private void change(TestSale sale, String field, Instant time) {
        node.admin()
                .send("PATCH", sale.adminPath(""), JsonObject.of(field, time.toString()))
                .expect(200);
    }

    private LineStatus line(TestSale sale) {
        return node.anonymous()
                .get("/api/sales/" + sale.id() + "/line")
                .expect(200)
                .as(LineStatus.class);
    }

    /** Tries entries until one will be drawn before the shopper's, as only someone who can read the seed could. */
    private Rival rivalAhead(TestSale sale, Api me) {
        String seed = node.database()
                .list("SELECT seed FROM sales WHERE id = ?", row -> row.getString(1), sale.number())
                .getFirst();
        String mine = orderOf(me, sale).orderId();
        while (true) {
            Api api = node.shopper();
            String theirs = sale.buy(api).expect(202).text("orderId");
            String list = Stream.of(mine, theirs)
                    .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                    .collect(Collectors.joining(",1\n", "", ",1\n"));
            String key = Ranking.key(seed, Ranking.hash(list), null);
            if (Ranking.score(key, theirs).compareTo(Ranking.score(key, mine)) < 0) {
                return new Rival(api, theirs);
            }
            // Left in the lobby, it would come between the shopper and any latecomer.
            Eventually.get(() -> api.post(sale.orderPath(theirs) + "/cancel"), answer -> answer.status() == 200);
        }
    }

    private static void turnOf(TestSale sale, Rival rival) {
        Eventually.get(() -> sale.result(rival.api, rival.orderId).status(), OrderStatus.HELD::equals);
    }

    private static void decline(TestSale sale, Rival rival) {
        turnOf(sale, rival);
        rival.api.post(sale.orderPath(rival.orderId) + "/cancel").expect(200);
    }

    /** The last word of each request that no cache could have answered. */
    private List<String> uncached() {
        return wire.passed.stream()
                .map(Wire.Passed::uri)
                .filter(uri -> !uri.endsWith("/line") && !uri.startsWith("/assets/"))
                .map(uri -> uri.contains("?wait") ? "order" : uri.substring(uri.lastIndexOf('/') + 1))
                .toList();
    }

    private void allowNotifications() {
        browser.bidi.send(
                "permissions.setPermission",
                JsonObject.of(
                        "descriptor",
                        JsonObject.of("name", "notifications"),
                        "state",
                        "granted",
                        "origin",
                        wire.url()));
    }

    /** Puts another tab in front, and gives it once the page's own timers have all but stopped. */
    private String hideUntilThrottled() {
        shopper.run("setInterval(() => (window.lastTick = performance.now()), 50)");
        String front = browser.bidi
                .send("browsingContext.create", JsonObject.of("type", "tab", "referenceContext", browser.window))
                .getString("context");
        // Chromium gives a loaded page a minute, and then wakes its timers once a minute.
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .until(
                        () -> shopper.run("document.hidden && performance.now() - window.lastTick > 3000"),
                        "true"::equals);
        return front;
    }
}
