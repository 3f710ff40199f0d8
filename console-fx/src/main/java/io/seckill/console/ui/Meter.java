package io.seckill.console.ui;

import java.util.List;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/** A bar divided into coloured shares. What the shares leave of it stays empty. */
public final class Meter extends Pane {
    public record Share(Tone tone, double fraction) {}

    private List<Share> shares = List.of();

    public Meter(double height) {
        getStyleClass().add("meter");
        setMinHeight(height);
        setPrefHeight(height);
        setMaxHeight(height);
        setPrefWidth(40);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.setHeight(height);
        clip.setArcWidth(Math.min(8, height));
        clip.setArcHeight(Math.min(8, height));
        setClip(clip);
    }

    public static Meter of(double height, Tone tone, double fraction) {
        Meter meter = new Meter(height);
        meter.show(List.of(new Share(tone, fraction)));
        return meter;
    }

    public void show(List<Share> next) {
        shares = next;
        getChildren()
                .setAll(next.stream()
                        .map(share -> share.tone().on(Ui.styled(new Region(), "share")))
                        .toList());
    }

    @Override
    protected void layoutChildren() {
        double x = 0;
        for (int i = 0; i < shares.size(); i++) {
            double fraction = shares.get(i).fraction();
            // A share that exists stays visible, however small.
            double width = fraction > 0 ? Math.max(2, fraction * getWidth()) : 0;
            getChildren().get(i).resizeRelocate(x, 0, width, getHeight());
            x += width;
        }
    }
}
