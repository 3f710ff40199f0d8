package io.seckill.console.ui;

import io.seckill.console.form.Form;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * What Enter and Escape do in a dialog. It sees them before the focused control does, since a check box or a row of
 * segments would take Enter for itself; Space ticks those.
 */
record DialogKeys(Form form, Node buttons) {
    void press(KeyEvent key) {
        if (!(key.getTarget() instanceof Node focused) || isOpen(focused)) {
            return;
        }
        if (key.getCode() == KeyCode.ESCAPE) {
            key.consume();
            // One stray key must not throw away what was typed.
            takeOrOffer("cancel", !form.isEdited());
        } else if (key.getCode() == KeyCode.ENTER && (key.isShortcutDown() || !needsEnter(focused))) {
            key.consume();
            if (focused instanceof Button button && !key.isShortcutDown()) {
                button.fire();
            } else {
                takeOrOffer(
                        form.actions().isEmpty()
                                ? "cancel"
                                : form.actions().getLast().id(),
                        !form.isDangerous());
            }
        }
    }

    /** A button that is only offered gets the focus, so that the same key again takes it. */
    private void takeOrOffer(String id, boolean takes) {
        if (buttons.lookup("#" + id) instanceof Button button) {
            if (takes || button.isFocused()) {
                button.fire();
            } else {
                button.requestFocus();
            }
        }
    }

    private static boolean isOpen(Node focused) {
        return Stream.iterate(focused, Objects::nonNull, Node::getParent)
                .anyMatch(node -> (node instanceof ComboBoxBase<?> list && list.isShowing())
                        || (node instanceof MenuButton menu && menu.isShowing()));
    }

    private static boolean needsEnter(Node focused) {
        return (focused instanceof TextArea area && area.isEditable())
                || (focused instanceof TableView<?> table
                        && table.getOnKeyPressed() != null
                        && !table.getSelectionModel().isEmpty())
                || focused instanceof MenuButton
                || focused instanceof Hyperlink;
    }
}
