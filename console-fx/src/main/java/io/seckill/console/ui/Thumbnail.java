package io.seckill.console.ui;

import static java.util.Objects.requireNonNullElse;

import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.jpeg.JpegProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** A file that has not been uploaded yet, so that nothing has turned it upright. */
    public static StackPane ofFile(double size, Path file) {
        // Not cached, since a file may change under its name.
        StackPane box = of(size, load(file.toUri()));
        box.setRotate(degreesToTurn(file));
        return box;
    }

    private static int degreesToTurn(Path file) {
        try {
            ExifIFD0Directory exif = JpegMetadataReader.readMetadata(file.toFile(), List.of(new ExifReader()))
                    .getFirstDirectoryOfType(ExifIFD0Directory.class);
            return switch (exif == null
                    ? 1
                    : requireNonNullElse(exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION), 1)) {
                case 3, 4 -> 180;
                case 5, 6 -> 90;
                case 7, 8 -> 270;
                default -> 0;
            };
        } catch (IOException | JpegProcessingException notJpeg) {
            return 0;
        }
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
        // JavaFX cannot show a WebP file, and the icon stands in for that too.
        box.getChildren()
                .add(
                        picture == null
                                ? new FontIcon(Feather.PACKAGE)
                                : new StackPane(
                                        Ui.shownWhen(picture.errorProperty(), new FontIcon(Feather.IMAGE)), view));
        return box;
    }
}
