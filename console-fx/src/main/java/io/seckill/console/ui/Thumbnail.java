package io.seckill.console.ui;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A picture in a rounded square, or an icon where there is none. Pictures load in the background. */
public final class Thumbnail {
    private static final int MAX_CACHED = 300;
    private static final int PIXELS = 192;

    /** A picture's address changes with its content, so an entry never goes stale. */
    private static final Map<URI, Image> CACHE = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<URI, Image> eldest) {
            return size() > MAX_CACHED;
        }
    };

    private Thumbnail() {}

    public static StackPane of(double size, URI server, @Nullable String pictureUrl) {
        if (pictureUrl == null) {
            return of(size, null);
        }
        return of(
                size,
                CACHE.compute(
                        server.resolve(pictureUrl),
                        (address, known) -> known == null || known.isError() ? load(address) : known));
    }

    public static Image load(URI address) {
        return new Image(address.toASCIIString(), PIXELS, PIXELS, true, true, true);
    }

    public static StackPane of(double size, @Nullable Image picture) {
        StackPane box = Layouts.width(size, Ui.styled(new StackPane(), "thumbnail"));
        box.setMinHeight(size);
        box.setMaxHeight(size);
        Rectangle corners = new Rectangle(size, size);
        corners.setArcWidth(12);
        corners.setArcHeight(12);
        box.setClip(corners);
        ImageView view = new ImageView(picture);
        view.setPreserveRatio(true);
        view.setFitWidth(size);
        view.setFitHeight(size);
        box.getChildren().add(picture == null ? new FontIcon(Feather.PACKAGE) : view);
        return box;
    }
}
