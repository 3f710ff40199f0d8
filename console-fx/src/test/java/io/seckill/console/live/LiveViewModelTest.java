package io.seckill.console.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.model.draw.Draw;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.Series;
import io.seckill.model.live.StockLevels;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.GateLoss;
import io.seckill.model.sale.Campaign;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveViewModelTest {
    @TempDir
    Path home;

    @Test
    void aDrawIsClosedAndDrawnWithTheOutsideValue() {
        TestNode node = TestNode.shared();
        TestSale sale = node.sale(node.terms(1).put("allocation", "draw").put("outsideSource", "The lottery"));
        IntStream.range(0, 3).forEach(i -> sale.buy(node.shopper()).expect(202));
        try (Desk desk = new Desk()) {
            LiveViewModel model = new LiveViewModel(
                    desk.workspace(), new Simulator(desk.workspace().connection(), home));
            model.show();
            desk.until(() -> desk.workspace().saleBook().sale(sale.id()).isPresent());
            model.picker().choose(sale.id());
            ask(desk, model, SaleCommands::end);
            assertThat(desk.form().description().get()).contains("winners are drawn");
            desk.send(desk.form());
            watch(
                    desk,
                    model,
                    () -> model.draw().get() != null
                            && LiveViewModel.awaitsOutsideValue(model.draw().get()));

            ask(desk, model, SaleCommands::giveOutsideValue);
            Desk.type(desk.form(), "outsideValue", "4 8 15");
            desk.send(desk.form());
            watch(
                    desk,
                    model,
                    () -> model.draw().get().drawn()
                            && model.frame()
                                    .map(LiveFrame::stock)
                                    .map(stock -> stock.held() == 1)
                                    .orElse(false)
                                    .getValue());
            assertThat(model.draw().get())
                    .extracting(Draw::entries, Draw::outsideValue)
                    .containsExactly(3, "4 8 15");
            model.hide();
        }
    }

    @Test
    void anArticleIsWatchedAsOneAndItsCommandsStateTheirNumbers() {
        TestNode node = TestNode.shared();
        JsonObject small = node.terms(1).put("option", "S").put("waitlist", true);
        JsonObject large = small.copy().put("option", "L").put("stock", 5).put("productId", node.product(7));
        Campaign shirt = node.admin()
                .post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Shirt", "kind", "sizes", "sales", JsonArray.of(small, large)))
                .as(Campaign.class);
        List<TestSale> sizes = shirt.sales().stream()
                .map(size -> new TestSale(node, size.id()))
                .toList();
        sizes.forEach(size -> size.hold(node.shopper(), 1));
        Api waiter = node.shopper();
        waiter.post(sizes.getFirst().buyPath(waiter) + "?waitlist=true").expect(202);
        try (Desk desk = new Desk()) {
            LiveViewModel model = new LiveViewModel(
                    desk.workspace(), new Simulator(desk.workspace().connection(), home));
            model.show();
            desk.until(() -> desk.workspace().saleBook().campaign(shirt.id()).isPresent());
            model.picker().choose(sizes.getLast().id());
            StockLevels both = new StockLevels(4, 0, 2, 0, 0);
            watch(
                    desk,
                    model,
                    () -> model.frame().get() != null
                            && both.equals(model.frame().get().stock())
                            && model.sizes().get() != null
                            && model.sizes().get().getFirst().waiting() == 1);
            assertThat(model.picker().id().get()).isEqualTo(shirt.id());
            Eventually.holds(() -> assertThat(desk.workspace()
                            .client()
                            .live()
                            .series(shirt.id(), null, null, 1)
                            .points())
                    .extracting(Series.Point::stock)
                    .containsExactly(both));

            ask(desk, model, SaleCommands::end);
            assertThat(desk.form().description().get())
                    .contains("the 4 unsold units", "the 1 shoppers on it", "The 2 held units");

            ask(desk, model, commands -> desk.show(commands.restock().form()));
            String field = "delta-" + shirt.sales().getLast().sku();
            for (Map.Entry<String, String> refused : Map.of(
                            "-400", "Only 4 are unsold", "3", "The product has only 2 more")
                    .entrySet()) {
                Desk.type(desk.form(), field, refused.getKey());
                assertThat(Desk.field(desk.form(), field).error().get()).isEqualTo(refused.getValue());
                assertThat(desk.form().description().get()).startsWith("The sale has 6 units");
            }
            Desk.type(desk.form(), field, "2");
            assertThat(desk.form().description().get()).contains("which then has 8");
            desk.send(desk.form());
            assertThat(sizes.getLast().audit().stock()).isEqualTo(7);
            model.hide();
        }
    }

    @Test
    void aTroubleIsShownForAsLongAsItLasts() {
        TestNode node = TestNode.shared();
        TestSale sale = node.sale(1);
        Trouble stalled = new Trouble(Trouble.Kind.JOB_STALLED, "hold-expiry");
        try (Desk desk = new Desk()) {
            LiveViewModel model = new LiveViewModel(
                    desk.workspace(), new Simulator(desk.workspace().connection(), home));
            model.show();
            desk.until(() -> desk.workspace().saleBook().sale(sale.id()).isPresent());
            model.picker().choose(sale.id());

            node.parts().troubles().note(stalled, Duration.ofMinutes(1));
            try {
                watch(desk, model, () -> model.warning().get().contains("hold-expiry"));
                assertThat(model.warning().get()).contains("has stalled");
            } finally {
                node.parts().troubles().clear(stalled);
            }

            watch(desk, model, () -> model.warning().get().isEmpty());
            model.hide();
        }
    }

    @Test
    void aSaleWhoseGateWasLostSaysWhenAndAnotherSaysNothing() {
        TestNode node = TestNode.shared();
        TestSale sound = node.sale(1);
        TestSale sale = node.sale(2);
        sale.hold(node.shopper(), 1);
        node.redis()
                .call(Command.KEYS, node.parts().gates().key(sale.number()) + "*")
                .await()
                .forEach(key -> node.redis().call(Command.DEL, key.toString()).await());
        try (Desk desk = new Desk()) {
            LiveViewModel model = new LiveViewModel(
                    desk.workspace(), new Simulator(desk.workspace().connection(), home));
            model.show();
            desk.until(() -> desk.workspace().saleBook().sale(sale.id()).isPresent());
            model.picker().choose(sale.id());

            watch(desk, model, () -> !model.losses().getValue().isEmpty());

            Instant at = desk.workspace()
                    .client()
                    .live()
                    .losses(sale.id())
                    .getFirst()
                    .at();
            assertThat(model.losses().getValue()).contains("Redis lost", Formats.timestamp(at));
            assertThat(Ailments.ofLosses(List.of(new GateLoss(at, 3), new GateLoss(at, 4))))
                    .contains("at least 7");
            model.picker().choose(sound.id());
            assertThat(model.losses().getValue()).isEmpty();
            model.hide();
        }
    }

    /** A command reads the sale's counts before it shows its form. */
    private static void ask(Desk desk, LiveViewModel model, Consumer<SaleCommands> command) {
        Form before = desk.form();
        model.command(command);
        desk.until(() -> desk.form() != before);
    }

    private static void watch(Desk desk, LiveViewModel model, BooleanSupplier condition) {
        desk.until(() -> {
            model.tick(0);
            return condition.getAsBoolean();
        });
    }
}
