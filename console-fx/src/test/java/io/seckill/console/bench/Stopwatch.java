package io.seckill.console.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.stage.Window;

/** Times the open window: from an action to the end of the first layout that shows its result. */
final class Stopwatch {
    private Stopwatch() {}

    static double millis(Consumer<Scene> action, Predicate<Scene> shown) {
        CompletableFuture<Double> millis = new CompletableFuture<>();
        Platform.runLater(() -> {
            Scene scene = Window.getWindows().get(0).getScene();
            long startNanos = System.nanoTime();
            Runnable look = () -> {
                if (!millis.isDone() && shown.test(scene)) {
                    millis.complete((System.nanoTime() - startNanos) / 1e6);
                }
                Platform.requestNextPulse();
            };
            scene.addPostLayoutPulseListener(look);
            var _ = millis.thenRunAsync(() -> scene.removePostLayoutPulseListener(look), Platform::runLater);
            action.accept(scene);
            Platform.requestNextPulse();
        });
        return millis.orTimeout(1, TimeUnit.MINUTES).join();
    }

    /** Until the table has other rows than before, and some. */
    static double millisToOtherRows(String tableId, Consumer<Scene> action) {
        List<Object> before = new ArrayList<>();
        return millis(
                scene -> {
                    before.addAll(rows(scene, tableId));
                    action.accept(scene);
                },
                scene ->
                        !rows(scene, tableId).isEmpty() && !rows(scene, tableId).equals(before));
    }

    static Consumer<Scene> pressing(String id) {
        return scene -> ((ButtonBase) scene.lookup("#" + id)).fire();
    }

    static Consumer<Scene> searching(String text) {
        return scene -> ((TextField) scene.lookup("#search")).setText(text);
    }

    static List<?> rows(Scene scene, String tableId) {
        return scene.lookup("#" + tableId) instanceof TableView<?> table ? table.getItems() : List.of();
    }
}
