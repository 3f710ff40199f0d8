package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElseGet;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Runner;
import io.seckill.model.client.SignInApi;
import io.seckill.model.staff.AuthenticatorKey;
import io.seckill.model.staff.Enrolment;
import io.seckill.model.staff.RecoveryCodes;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** Setting up an authenticator: a key to scan, a code to prove it, and then the recovery codes. */
public final class EnrolmentViewModel {
    private final SignInApi api;
    private final Runnable finished;
    private final Form form;
    private final Loadable<AuthenticatorKey> key;
    private final ReadOnlyObjectWrapper<RecoveryCodes> recovery = new ReadOnlyObjectWrapper<>();

    /** The password is asked for, unless it has just been typed. */
    public EnrolmentViewModel(Runner runner, SignInApi api, @Nullable String knownPassword, Runnable finished) {
        this.api = api;
        this.finished = finished;
        key = new Loadable<>(runner);
        form = new Form(runner, tr("Set up an authenticator"));
        Field<String> code = form.text("oneTimePassword", tr("The code that the app shows"), "", 16);
        Field<String> password = form.password("password", tr("Your password")).shownWhen(() -> knownPassword == null);
        form.action(
                tr("Turn on"),
                () -> api.enrol(new Enrolment(
                        requireNonNullElseGet(knownPassword, password::value),
                        key.get().orElseThrow().secret(),
                        code.value())),
                recovery::set);
        form.check();
        loadKey();
    }

    void loadKey() {
        key.load(api::newAuthenticatorKey);
    }

    void finish() {
        finished.run();
    }

    Form form() {
        return form;
    }

    Loadable<AuthenticatorKey> key() {
        return key;
    }

    /** Null until the authenticator is on. */
    ReadOnlyObjectProperty<RecoveryCodes> recovery() {
        return recovery.getReadOnlyProperty();
    }
}
