package io.seckill.console;

import io.seckill.console.session.Preferences;
import io.seckill.console.shell.ConsoleWindow;
import java.nio.file.Path;
import javafx.application.Application;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

public final class ConsoleApplication extends Application {
    private @Nullable ConsoleWindow window;

    @Override
    public void start(Stage stage) {
        Path home = Path.of(getParameters().getRaw().get(0));
        Preferences preferences =
                new Preferences(Path.of(System.getProperty("user.home"), ".seckill-console.properties"));
        window = new ConsoleWindow(stage, home, preferences, new SystemDesktop(stage, getHostServices()));
        Thread.currentThread().setUncaughtExceptionHandler(window::reportBug);
        window.show();
    }

    @Override
    public void stop() {
        if (window != null) {
            window.close();
        }
    }
}
