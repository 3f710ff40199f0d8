package io.seckill.console.shell;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.accounts.AccountsView;
import io.seckill.console.accounts.AccountsViewModel;
import io.seckill.console.defences.DefencesView;
import io.seckill.console.defences.DefencesViewModel;
import io.seckill.console.form.Desktop;
import io.seckill.console.home.HomeView;
import io.seckill.console.home.HomeViewModel;
import io.seckill.console.live.LiveView;
import io.seckill.console.live.LiveViewModel;
import io.seckill.console.orders.OrdersView;
import io.seckill.console.orders.OrdersViewModel;
import io.seckill.console.payments.PaymentsView;
import io.seckill.console.payments.PaymentsViewModel;
import io.seckill.console.preflight.PreflightView;
import io.seckill.console.preflight.PreflightViewModel;
import io.seckill.console.products.ProductsView;
import io.seckill.console.products.ProductsViewModel;
import io.seckill.console.review.ResellersView;
import io.seckill.console.review.ResellersViewModel;
import io.seckill.console.schedule.ScheduleView;
import io.seckill.console.schedule.ScheduleViewModel;
import io.seckill.console.session.Connection;
import io.seckill.console.session.Destination;
import io.seckill.console.session.Workspace;
import io.seckill.console.settings.SettingsView;
import io.seckill.console.simulation.SimulationsView;
import io.seckill.console.simulation.SimulationsViewModel;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.Role;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The sidebar and the screen that it has chosen. A screen is built when it is first opened. */
final class Shell {
    private final Workspace workspace;
    private final Simulator simulator;
    private final Overlay overlay;
    private final Map<Destination, Screen> screens = new EnumMap<>(Destination.class);
    private final ObjectProperty<Destination> destination = new SimpleObjectProperty<>();
    private final StackPane body = Layouts.grow(Ui.styled(new StackPane(), "body"));
    private final StringProperty trouble = new SimpleStringProperty("");
    private final HBox root;
    private final Role role;
    private long second;

    Shell(Connection connection, Simulator simulator, Overlay overlay, Desktop desktop, Node looks, Runnable signOut) {
        this.simulator = simulator;
        this.overlay = overlay;
        role = connection.me().role();
        workspace = new Workspace(connection, overlay, desktop, new Loadable<>(connection), this::open);
        body.setMinSize(0, 0);
        VBox main = Layouts.grow(Layouts.column(0, banner(), webhookNotice(), body));
        main.setMinWidth(0);
        root = new HBox(new Sidebar(workspace, destination, looks, signOut).root(), main);
        markStale(connection.state().get());
    }

    Node root() {
        return root;
    }

    Destination destination() {
        return destination.get();
    }

    /** The role that the screens were built for. */
    Role role() {
        return role;
    }

    void open(Destination next, String id) {
        if (next != destination.get()) {
            close();
            destination.set(next);
            body.getChildren().setAll(current().root());
        }
        if (!id.isEmpty()) {
            current().turnTo(id);
        }
        second = 0;
        current().refresh();
    }

    void tick() {
        current().tick(++second);
    }

    void close() {
        if (destination.get() != null) {
            current().leave();
        }
    }

    void press(KeyEvent key) {
        int digit = key.getCode().isDigitKey() ? Character.digit(key.getCode().getCode(), 10) : -1;
        Node search = body.lookup(".search");
        if (key.getCode() == KeyCode.F5) {
            current().refresh();
        } else if (key.isShortcutDown() && digit >= 0 && digit < Destination.values().length) {
            open(List.of(Destination.values()).get(digit), "");
        } else if (key.isShortcutDown() && key.getCode() == KeyCode.COMMA) {
            open(Destination.SETTINGS, "");
        } else if (key.isShortcutDown() && key.getCode() == KeyCode.F && search != null) {
            search.requestFocus();
        } else if (key.isShortcutDown()
                && key.getCode() == KeyCode.N
                && body.lookup(".creates") instanceof Button create
                && create.isVisible()) {
            create.fire();
        } else {
            return;
        }
        key.consume();
    }

    void connectionBecame(Connection.State state) {
        markStale(state);
        if (state == Connection.State.ONLINE) {
            current().refresh();
        } else if (state == Connection.State.SIGNED_OUT) {
            overlay.show(workspace.connection().signInAgain());
        }
    }

    private void markStale(Connection.State state) {
        body.pseudoClassStateChanged(PseudoClass.getPseudoClass("stale"), state != Connection.State.ONLINE);
        trouble.set(
                switch (state) {
                    case ONLINE -> "";
                    case OFFLINE ->
                        tr(
                                "The server stopped answering at %s, so these figures are stale. Reconnecting…",
                                Formats.pattern("HH:mm:ss", Instant.now()));
                    case SIGNED_OUT -> tr("The session has ended, so these figures are stale.");
                });
    }

    private HBox banner() {
        Connection connection = workspace.connection();
        Button signIn = Ui.button(
                "sign-in-again", tr("Sign in again"), null, () -> overlay.show(connection.signInAgain()), Styles.SMALL);
        HBox banner = Layouts.row(
                new FontIcon(Feather.WIFI_OFF),
                Ui.label(trouble),
                Layouts.spacer(),
                Ui.shownWhen(connection.state().isEqualTo(Connection.State.SIGNED_OUT), signIn));
        return Ui.shownWhen(trouble.isNotEmpty(), Ui.id("banner", Ui.styled(banner, "banner")));
    }

    /** On every screen, since a webhook or a certificate fails as readily between sales, when nobody is watching Live. */
    private Node webhookNotice() {
        Node notice = Ui.notice(
                Tone.WARNING,
                workspace
                        .connection()
                        .status()
                        .map(status -> Ailments.onEveryScreen(status.troubles()))
                        .orElse(""));
        VBox.setMargin(notice, new Insets(12, 22, 0, 22));
        return Ui.id("webhook-notice", notice);
    }

    private Screen current() {
        return screens.computeIfAbsent(destination.get(), this::build);
    }

    private Screen build(Destination which) {
        return switch (which) {
            case HOME -> new HomeView(new HomeViewModel(workspace));
            case PRODUCTS -> new ProductsView(new ProductsViewModel(workspace), overlay);
            case SCHEDULE -> new ScheduleView(new ScheduleViewModel(workspace), overlay);
            case PREFLIGHT -> new PreflightView(new PreflightViewModel(workspace, simulator));
            case LIVE -> new LiveView(new LiveViewModel(workspace, simulator), overlay);
            case ORDERS -> new OrdersView(new OrdersViewModel(workspace), overlay);
            case RESELLERS -> new ResellersView(new ResellersViewModel(workspace));
            case PAYMENTS -> PaymentsView.of(new PaymentsViewModel(workspace));
            case ACCOUNTS -> AccountsView.of(new AccountsViewModel(workspace));
            case SIMULATIONS -> new SimulationsView(new SimulationsViewModel(workspace, simulator));
            case DEFENCES -> DefencesView.of(new DefencesViewModel(workspace));
            case SETTINGS -> SettingsView.of(workspace, overlay);
        };
    }
}
