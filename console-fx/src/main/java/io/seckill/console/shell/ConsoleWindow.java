package io.seckill.console.shell;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import io.seckill.console.connect.ConnectView;
import io.seckill.console.connect.ConnectViewModel;
import io.seckill.console.form.Desktop;
import io.seckill.console.session.Connection;
import io.seckill.console.session.Destination;
import io.seckill.console.session.Login;
import io.seckill.console.session.Preferences;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Language;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Overlay;
import io.seckill.console.work.Background;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The one window: the sign-in, or the screens of whoever is signed in. */
public final class ConsoleWindow implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(ConsoleWindow.class.getName());

    private record Session(Connection connection, Simulator simulator) {}

    private final Stage stage;
    private final Path home;
    private final Preferences preferences;
    private final Desktop desktop;
    private final Background background = new Background(Platform::runLater);
    private final Overlay overlay = new Overlay(background);
    private final Timeline clock = new Timeline(new KeyFrame(javafx.util.Duration.seconds(1), event -> tick()));
    private final List<Session> unfinished = new CopyOnWriteArrayList<>();
    private @Nullable Session session;
    private @Nullable Shell shell;

    public ConsoleWindow(Stage stage, Path home, Preferences preferences, Desktop desktop) {
        this.stage = stage;
        this.home = home;
        this.preferences = preferences;
        this.desktop = desktop;
    }

    public void show() {
        Rectangle2D room = javafx.stage.Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(overlay.root(), Math.min(1280, room.getWidth()), Math.min(800, room.getHeight()));
        scene.getStylesheets()
                .add(requireNonNull(getClass().getResource("console.css")).toExternalForm());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (shell != null && !overlay.hasDialog()) {
                shell.press(key);
            }
        });
        preferences.dark().subscribe(dark -> {
            Application.setUserAgentStylesheet(
                    (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS());
            overlay.root().pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), dark);
        });
        speak(preferences.language().get());
        preferences.language().subscribe((before, language) -> {
            speak(language);
            rebuild();
        });
        ConnectViewModel connect = showConnect();
        stage.setScene(scene);
        stage.setTitle("Seckill");
        stage.setMinWidth(Math.min(1180, room.getWidth()));
        stage.setMinHeight(Math.min(680, room.getHeight()));
        stage.show();
        // Only now, so that loading the HTTP client does not compete with showing the window.
        connect.tryLocal(home);
        Platform.runLater(() -> stage.getIcons().setAll(Brand.icon()));
        clock.setCycleCount(Animation.INDEFINITE);
        clock.play();
    }

    public void reportBug(Thread thread, Throwable bug) {
        LOG.log(System.Logger.Level.ERROR, "Unexpected failure on " + thread.getName(), bug);
        overlay.complain(new Failure(tr("The console ran into a fault: %s", bug), null, false));
    }

    /** Blocks until a running simulation has cleaned up, so call it once the window is gone. */
    @Override
    public void close() {
        clock.stop();
        dropShell();
        unfinished.forEach(ConsoleWindow::finish);
        preferences.flush();
        background.close();
    }

    private void speak(Language language) {
        Messages.use(language);
        overlay.root().setStyle(Fonts.ofThisMachine().styleFor(language));
    }

    private void rebuild() {
        if (session == null) {
            showConnect();
        } else {
            showShell(session, shell == null ? Destination.HOME : shell.destination());
        }
    }

    private ConnectViewModel showConnect() {
        ConnectViewModel model = new ConnectViewModel(background, preferences, this::signIn);
        overlay.setContent(new ConnectView(model, Brand.mark(), Brand.looks(preferences)).root());
        return model;
    }

    private void signIn(Login login) {
        if (session != null) {
            return;
        }
        Connection connection = new Connection(background, login);
        Session next = new Session(connection, new Simulator(connection, home));
        session = next;
        unfinished.add(next);
        connection.state().subscribe((before, state) -> {
            if (shell == null || !next.equals(session)) {
                return;
            }
            if (shell.role() == connection.me().role()) {
                shell.connectionBecame(state);
            } else {
                rebuild();
            }
        });
        connection.tick();
        showShell(next, Destination.HOME);
    }

    private void showShell(Session of, Destination first) {
        dropShell();
        shell = new Shell(
                of.connection(), of.simulator(), overlay, desktop, Brand.looks(preferences), () -> signOut(of));
        overlay.setContent(shell.root());
        shell.open(first, "");
    }

    private void signOut(Session ending) {
        dropShell();
        session = null;
        showConnect();
        background.run(
                Runner.withoutResult(() -> finish(ending)), done -> unfinished.remove(ending), overlay::complain);
    }

    /** The simulation first, since it needs the session to delete its rehearsal. */
    private static void finish(Session ending) {
        ending.simulator().close();
        // A server that does not answer must not keep the console from closing; its session then lapses by itself.
        CompletableFuture.runAsync(ending.connection().client()::signOut)
                .orTimeout(2, TimeUnit.SECONDS)
                .exceptionally(failure -> null)
                .join();
    }

    private void dropShell() {
        if (shell != null) {
            shell.close();
            shell = null;
        }
    }

    private void tick() {
        if (session != null && shell != null) {
            session.connection().tick();
            shell.tick();
        }
    }
}
