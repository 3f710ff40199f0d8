package io.seckill.console.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.model.draw.Draw;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.GateLoss;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.redis.client.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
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
            model.command(SaleCommands::end);
            assertThat(desk.form().description().get()).contains("winners are drawn");
            desk.send(desk.form());
            watch(
                    desk,
                    model,
                    () -> model.draw().get() != null
                            && LiveViewModel.awaitsOutsideValue(model.draw().get()));

            model.command(SaleCommands::giveOutsideValue);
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

    private static void watch(Desk desk, LiveViewModel model, BooleanSupplier condition) {
        desk.until(() -> {
            model.tick(0);
            return condition.getAsBoolean();
        });
    }
}
