package io.seckill.console.connect;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.form.Form;
import io.seckill.console.session.Preferences;
import io.seckill.console.staff.EnrolmentView;
import io.seckill.console.staff.EnrolmentViewModel;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class ConnectView {
    private final ConnectViewModel model;
    private final HBox root;

    public ConnectView(ConnectViewModel model, Node brand, Node looks) {
        this.model = model;
        StackPane right = Layouts.grow(new StackPane(signIn()));
        model.enrolment().subscribe((_, enrolment) -> right.getChildren().setAll(enrol(enrolment)));
        root = Ui.styled(new HBox(welcome(brand, looks), right), "connect");
    }

    public Node root() {
        return root;
    }

    private static VBox welcome(Node brand, Node looks) {
        return Layouts.width(
                460,
                Ui.styled(
                        Layouts.column(
                                18,
                                brand,
                                Layouts.spacer(),
                                Ui.wrapped(Ui.label(tr("A huge crowd, a small stock, one moment."), "motto")),
                                step(Feather.CALENDAR, tr("Plan sales, sizes and time slots")),
                                step(Feather.USERS, tr("Rehearse with the crowd you expect")),
                                step(Feather.ACTIVITY, tr("Watch and steer the sale as it runs")),
                                step(Feather.CHECK_CIRCLE, tr("Account for every unit and payment")),
                                Layouts.spacer(),
                                looks),
                        "sidebar",
                        "welcome"));
    }

    private static Label step(Ikon icon, String text) {
        Label step = Ui.label(text, "step");
        step.setGraphic(new FontIcon(icon));
        return step;
    }

    private VBox signIn() {
        Form form = model.form();
        Button submit = Ui.button("submit", tr("Sign in"), null, form::submit, Styles.ACCENT);
        submit.setDefaultButton(true);
        submit.setMaxWidth(Double.MAX_VALUE);
        submit.textProperty().bind(form.busy().map(busy -> busy ? tr("Working…") : tr("Sign in")));
        VBox fields = Inputs.of(form.fields());
        Platform.runLater(() -> fields.lookup("#password").requestFocus());
        VBox box = Layouts.column(
                14,
                Ui.label(form.title(), "page-title"),
                Ui.notice(Tone.ACCENT, model.localState()),
                fields,
                Ui.notice(Tone.WARNING, model.warning()),
                Ui.id("form-error", Ui.notice(Tone.DANGER, form.error())),
                submit,
                Layouts.rebuilt(6, model.preferences().servers(), this::saved));
        box.setMaxSize(380, Region.USE_PREF_SIZE);
        return box;
    }

    private static VBox enrol(EnrolmentViewModel enrolment) {
        VBox box = Layouts.column(
                14,
                Ui.label(tr("Set up an authenticator"), "page-title"),
                Ui.note(tr("This shop requires one of all its staff.")),
                EnrolmentView.of(enrolment));
        box.setMaxSize(400, Region.USE_PREF_SIZE);
        return box;
    }

    private List<Node> saved(List<Preferences.SavedServer> servers) {
        List<Node> rows = new ArrayList<>();
        rows.add(Ui.shownIf(!servers.isEmpty(), Ui.label(tr("Saved servers"), "field-label")));
        for (Preferences.SavedServer server : servers) {
            Button use = Ui.button(
                    "use-server",
                    server.address() + "  ·  " + server.username(),
                    Feather.SERVER,
                    () -> model.use(server),
                    "saved-server");
            use.setMinWidth(0);
            use.setMaxWidth(Double.MAX_VALUE);
            rows.add(Layouts.row(
                    Layouts.grow(use),
                    Ui.iconButton(
                            "forget-server",
                            tr("Forget this server"),
                            Feather.X,
                            () -> model.preferences().forget(server))));
        }
        return rows;
    }
}
