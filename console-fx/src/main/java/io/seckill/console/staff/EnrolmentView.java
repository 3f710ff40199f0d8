package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.nayuki.qrcodegen.QrCode;
import io.seckill.console.form.Form;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.staff.AuthenticatorKey;
import io.seckill.model.staff.RecoveryCodes;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

public final class EnrolmentView {
    private static final int MODULE_PIXELS = 4;
    private static final int QUIET_MODULES = 4;

    private EnrolmentView() {}

    public static Node of(EnrolmentViewModel model) {
        return Layouts.column(
                0,
                Ui.shownWhen(
                        model.recovery().isNull(),
                        Layouts.column(
                                0,
                                Ui.shownWhen(
                                        model.key().value().isNull(),
                                        Placeholder.of(model.key(), model::loadKey, new Region())),
                                Layouts.rebuilt(0, model.key().value(), key -> List.of(scan(model.form(), key))))),
                Layouts.rebuilt(10, model.recovery(), codes -> keep(codes, model::finish)));
    }

    private static Node scan(Form form, AuthenticatorKey key) {
        TextField secret = readOnly("totp-key", tr("Key"), new TextField(key.secret()));
        Button submit = Ui.button("enrol", tr("Turn on"), null, form::submit, Styles.ACCENT);
        VBox steps = Layouts.column(
                10,
                Ui.note(tr("Scan the picture with an authenticator app, or enter this key there.")),
                secret,
                Inputs.of(form.fields()),
                Ui.id("form-error", Ui.notice(Tone.DANGER, form.error())),
                submit);
        steps.setOnKeyReleased(pressed -> {
            if (pressed.getCode() == KeyCode.ENTER && pressed.getTarget() instanceof TextField) {
                form.submit();
            }
        });
        return new FlowPane(20, 12, picture(key.uri()), Layouts.width(360, steps));
    }

    private static List<Node> keep(RecoveryCodes recovery, Runnable done) {
        TextArea codes =
                readOnly("recovery-codes", tr("Recovery codes"), new TextArea(String.join("\n", recovery.codes())));
        codes.setPrefRowCount(recovery.codes().size() + 1);
        return List.of(
                Ui.note(keepAdvice()),
                Layouts.width(360, codes),
                Ui.button("codes-kept", tr("I have kept them"), null, done, Styles.ACCENT));
    }

    static String keepAdvice() {
        return tr(
                "Keep these recovery codes somewhere safe. Each signs you in once without the app, and they are never shown again.");
    }

    /** Text that can be selected and copied. */
    static <C extends TextInputControl> C readOnly(String id, String name, C control) {
        control.setEditable(false);
        control.setAccessibleText(name);
        return Ui.id(id, Ui.styled(control, "code"));
    }

    /** Black on white in either theme, which is what scanners expect. */
    private static Canvas picture(String text) {
        QrCode code = QrCode.encodeText(text, QrCode.Ecc.MEDIUM);
        int side = (code.size + 2 * QUIET_MODULES) * MODULE_PIXELS;
        Canvas canvas = new Canvas(side, side);
        canvas.setAccessibleText(tr("The key as a QR code"));
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.setFill(Color.WHITE);
        pen.fillRect(0, 0, side, side);
        pen.setFill(Color.BLACK);
        pen.scale(MODULE_PIXELS, MODULE_PIXELS);
        for (int y = 0; y < code.size; y++) {
            for (int x = 0; x < code.size; x++) {
                if (code.getModule(x, y)) {
                    pen.fillRect(x + QUIET_MODULES, y + QUIET_MODULES, 1, 1);
                }
            }
        }
        return canvas;
    }
}
