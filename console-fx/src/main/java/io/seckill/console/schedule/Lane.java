package io.seckill.console.schedule;

import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One line of the timeline, whose parts are placed by their times. */
final class Lane extends Pane {
    private static final int MIN_BAR_WIDTH = 6;

    private record Part(Node node, double from, double to, double height) {}

    private final TimeSpan span;
    private final List<Part> parts = new ArrayList<>();

    private Lane(TimeSpan span) {
        this.span = span;
    }

    static Lane heading(TimeSpan span) {
        Lane lane = new Lane(span);
        for (Instant tick : span.ticks()) {
            lane.add(new Part(
                    Ui.label(span.tickName(tick), "tick-name"), span.position(tick), span.position(tick) + 0.2, 20));
        }
        lane.setPrefSize(5000, 20);
        lane.setMinWidth(0);
        return lane;
    }

    static Lane of(ScheduleRow row, TimeSpan span, Instant now) {
        Lane lane = new Lane(span);
        span.ticks().forEach(tick -> lane.mark(tick, "tick"));
        row.sale()
                .ifPresentOrElse(
                        lane::addSale,
                        () -> row.sales()
                                .forEach(sale -> lane.bar(Tone.NEUTRAL, sale.startsAt(), sale.endsAt(), 5, "bar")));
        lane.mark(now, "now");
        lane.setPrefSize(100, 46);
        return lane;
    }

    private void addSale(Sale sale) {
        Tone tone = Tone.of(sale.state());
        if (sale.waitlistEndsAt() != null && sale.waitlistEndsAt().isAfter(sale.endsAt())) {
            bar(tone, sale.endsAt(), sale.waitlistEndsAt(), 6, "faint-bar");
        }
        if (sale.lobbyOpensAt() != null) {
            bar(tone, sale.lobbyOpensAt(), sale.startsAt(), 6, "faint-bar");
        }
        bar(tone, sale.startsAt(), sale.endsAt(), 18, sale.state() == SaleState.DRAFT ? "hollow-bar" : "bar");
        if (span.position(sale.startsAt()) >= 1) {
            add(new Part(Ui.styled(new StackPane(new FontIcon(Feather.CHEVRONS_RIGHT)), "beyond"), 0.95, 1, 18));
        } else if (span.position(sale.endsAt()) <= 0) {
            add(new Part(Ui.styled(new StackPane(new FontIcon(Feather.CHEVRONS_LEFT)), "beyond"), 0, 0.05, 18));
        }
    }

    private void bar(Tone tone, Instant from, Instant to, double height, String look) {
        if (span.position(to) > 0 && span.position(from) < 1) {
            add(new Part(
                    tone.on(Ui.styled(new Region(), look)),
                    Math.max(0, span.position(from)),
                    Math.min(1, span.position(to)),
                    height));
        }
    }

    private void mark(Instant at, String look) {
        double position = span.position(at);
        if (position >= 0 && position < 1) {
            add(new Part(Ui.styled(new Region(), look), position, position, 46));
        }
    }

    private void add(Part part) {
        parts.add(part);
        part.node().setManaged(false);
        getChildren().add(part.node());
    }

    @Override
    protected void layoutChildren() {
        for (Part part : parts) {
            double width =
                    part.to() == part.from() ? 1 : Math.max(MIN_BAR_WIDTH, (part.to() - part.from()) * getWidth());
            part.node()
                    .resizeRelocate(
                            snapPositionX(part.from() * getWidth()),
                            snapPositionY((getHeight() - part.height()) / 2),
                            width,
                            part.height());
        }
    }
}
