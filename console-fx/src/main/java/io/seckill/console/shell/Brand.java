package io.seckill.console.shell;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import io.seckill.console.session.Preferences;
import io.seckill.console.text.Language;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Ui;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Button;
import javafx.scene.image.Image;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.transform.Transform;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the sign-in and the sidebar have in common. */
final class Brand {
    private Brand() {}

    static HBox mark() {
        return Ui.styled(Layouts.row(logo(), Ui.label("Seckill", "brand-name")), "brand");
    }

    static Image icon() {
        StackPane logo = logo();
        Scene scene = new Scene(logo, Color.TRANSPARENT);
        scene.getStylesheets()
                .add(requireNonNull(Brand.class.getResource("console.css")).toExternalForm());
        SnapshotParameters large = new SnapshotParameters();
        large.setFill(Color.TRANSPARENT);
        large.setTransform(Transform.scale(4, 4));
        return logo.snapshot(large, null);
    }

    /** The switches for theme and language. */
    static HBox looks(Preferences preferences) {
        FontIcon sky = new FontIcon();
        sky.iconCodeProperty().bind(preferences.dark().map(dark -> dark ? Feather.SUN : Feather.MOON));
        Button theme = Ui.iconButton(
                "theme",
                tr("Switch between light and dark"),
                Feather.MOON,
                () -> preferences.dark().set(!preferences.dark().get()));
        theme.setGraphic(sky);
        Language other = preferences.language().get() == Language.ENGLISH ? Language.CHINESE : Language.ENGLISH;
        Button language = Ui.button(
                "language",
                Fonts.ofThisMachine().nameOf(other),
                Feather.GLOBE,
                () -> preferences.language().set(other),
                Styles.FLAT,
                "quiet");
        return Layouts.row(language, Layouts.spacer(), theme);
    }

    private static StackPane logo() {
        return Ui.styled(new StackPane(Ui.styled(new Region(), "bolt")), "logo");
    }
}
