package io.seckill.console.ui;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.form.Dialogs;
import io.seckill.console.form.Form;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Runner;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Dialogs and passing messages, above the window's content. While a dialog is open the keyboard stays inside it. */
public final class Overlay implements Dialogs {
    private static final int DIALOG_WIDTH = 480;

    private final Runner runner;
    private final StackPane content = new StackPane();
    private final StackPane dialogs = Ui.styled(new StackPane(), "dialogs");
    private final Toasts toasts = new Toasts();
    private final StackPane root = new StackPane(content, dialogs, toasts.root());

    public Overlay(Runner runner) {
        this.runner = runner;
        dialogs.setPickOnBounds(false);
        toasts.overflow()
                .subscribe(pixels -> Stream.of(content, dialogs)
                        .forEach(layer -> StackPane.setMargin(layer, new Insets(0, 0, pixels, 0))));

        root.sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe((before, after) -> keepFocus(before, after));
    }

    public Parent root() {
        return root;
    }

    public void setContent(Node node) {
        content.getChildren().setAll(node);
    }

    public boolean hasDialog() {
        return !dialogs.getChildren().isEmpty();
    }

    @Override
    public void show(Form form) {
        show(form, DIALOG_WIDTH, Ui.shownIf(!form.fields().isEmpty(), Inputs.of(form.fields())));
    }

    /** For a form that is laid out by its own view. */
    public void show(Form form, double width, Region body) {
        form.check();
        VBox middle = Ui.styled(Layouts.column(12, Ui.note(form.description()), body), "dialog-body");
        body.mouseTransparentProperty().bind(form.busy());
        body.addEventFilter(KeyEvent.ANY, key -> {
            if (form.busy().get()) {
                key.consume();
            }
        });
        ScrollPane scroller = Layouts.scrolling(middle);
        // A scroll pane measures its content as if no text wrapped.
        scroller.prefViewportHeightProperty().bind(middle.heightProperty());
        middle.heightProperty().subscribe(() -> Platform.runLater(scroller::requestLayout));
        HBox buttons = buttons(form, () -> turnToFault(body, scroller));
        VBox sheet = Ui.styled(
                Layouts.column(
                        0,
                        Ui.label(form.title(), "dialog-title"),
                        scroller,
                        Ui.styled(
                                Layouts.column(10, Ui.id("form-error", Ui.notice(Tone.DANGER, form.error())), buttons),
                                "dialog-footer")),
                "dialog-sheet");
        sheet.setAccessibleRole(AccessibleRole.DIALOG);
        sheet.setAccessibleText(form.title());
        sheet.setMaxSize(width, Region.USE_PREF_SIZE);
        StackPane scrim = Ui.styled(new StackPane(sheet), "scrim");
        scrim.setMinSize(0, 0);
        sheet.setMinHeight(0);
        scrim.addEventFilter(KeyEvent.KEY_PRESSED, new DialogKeys(form, buttons)::press);

        // A form that was cancelled while it was being sent can still fail.
        form.error().subscribe((before, error) -> {
            if (form.closed().get() && !error.isEmpty()) {
                complain(new Failure(form.title() + ": " + error, null, false));
            }
        });
        Node focused = root.getScene().getFocusOwner();
        dialogs.getChildren().add(scrim);
        form.closed().subscribe((before, after) -> {
            dialogs.getChildren().remove(scrim);
            if (focused != null) {
                focused.requestFocus();
            }
        });
        scrim.applyCss();
        Node safest = buttons.lookup(form.isDangerous() || form.actions().isEmpty() ? "#cancel" : "#submit");
        focusable(body)
                .filter(node -> !(node instanceof CheckBox))
                .findFirst()
                .orElse(safest)
                .requestFocus();
    }

    private static HBox buttons(Form form, Runnable afterAction) {
        String leave = form.actions().isEmpty() ? tr("Close") : tr("Cancel");
        HBox buttons = Layouts.row(
                Ui.shownWhen(form.busy(), Ui.label(tr("Working…"), Styles.TEXT_MUTED)),
                Layouts.spacer(),
                Ui.button("cancel", leave, null, form::close));
        for (Form.Action action : form.actions()) {
            Button button = Ui.button(action.id(), action.label(), null, () -> {
                action.perform().run();
                afterAction.run();
            });
            if (action.id().equals("submit")) {
                Ui.styled(button, form.isDangerous() ? Styles.DANGER : Styles.ACCENT);
            }
            buttons.getChildren().add(button);
        }
        return buttons;
    }

    /** The keyboard goes to the first field at fault, which may be out of sight. */
    private static void turnToFault(Region body, ScrollPane scroller) {
        focusable(body)
                .filter(node -> node.getPseudoClassStates().contains(Styles.STATE_DANGER))
                .findFirst()
                .ifPresent(node -> {
                    node.requestFocus();
                    double hidden = scroller.getContent().getLayoutBounds().getHeight()
                            - scroller.getViewportBounds().getHeight();
                    double top = scroller.getContent()
                            .sceneToLocal(node.localToScene(0, 0))
                            .getY();
                    scroller.setVvalue(Math.clamp(
                            (top - scroller.getViewportBounds().getHeight() / 2) / Math.max(1, hidden), 0, 1));
                });
    }

    private void keepFocus(@Nullable Node before, @Nullable Node after) {
        if (!hasDialog() || after == null) {
            return;
        }
        Node top = dialogs.getChildren().getLast();
        if (Stream.iterate(after, Objects::nonNull, Node::getParent).noneMatch(top::equals)) {
            List<Node> stops = focusable(top).toList();
            Node next = stops.get(stops.get(0).equals(before) ? stops.size() - 1 : 0);
            Platform.runLater(next::requestFocus);
        }
    }

    private static Stream<Node> focusable(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        }
        if (node.isFocusTraversable()) {
            return Stream.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(Overlay::focusable)
                : Stream.empty();
    }

    @Override
    public void inform(String message) {
        toasts.show(message, Tone.SUCCESS, Feather.CHECK_CIRCLE, 4);
    }

    @Override
    public void complain(Failure failure) {
        toasts.show(failure.message(), Tone.DANGER, Feather.ALERT_TRIANGLE, 10);
    }

    @Override
    public void reveal(String title, String explanation, String text) {
        TextInputControl field = text.contains("\n") ? lines(text) : new TextField(text);
        Ui.id("revealed", Ui.styled(field, "code"));
        field.setEditable(false);
        field.setAccessibleText(title);
        Button copy = Ui.button("copy", tr("Copy"), Feather.COPY, () -> copy(text));
        show(new Form(runner, title).describe(explanation), 680, new HBox(8, Layouts.grow(field), copy));
    }

    private static TextArea lines(String text) {
        TextArea area = new TextArea(text);
        area.setWrapText(true);
        area.setPrefRowCount((int) Math.min(20, text.lines().count() + 1));
        return area;
    }

    private void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
        inform(tr("Copied"));
    }
}
