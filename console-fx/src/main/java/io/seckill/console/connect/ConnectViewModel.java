package io.seckill.console.connect;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Login;
import io.seckill.console.session.LoginFields;
import io.seckill.console.session.Preferences;
import io.seckill.console.staff.EnrolmentViewModel;
import io.seckill.console.work.Runner;
import io.seckill.model.ErrorCode;
import io.seckill.model.StaffSignIn;
import io.seckill.model.staff.SecondFactorStatus;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

public final class ConnectViewModel {
    private static final String FIRST_ACCOUNT = "admin";

    /** Someone who is signed in, and whether they can do nothing until they have an authenticator. */
    private record Arrival(Login login, boolean mustEnrol) {
        static Arrival of(Login login) {
            SecondFactorStatus factor = login.client().signIns().secondFactor();
            return new Arrival(login, factor.required() && !factor.enrolled());
        }
    }

    private final Runner runner;
    private final Preferences preferences;
    private final Consumer<Login> signedIn;
    private final Form form;
    private final Entry<URI> server;
    private final Entry<String> username;
    private final LoginFields secrets;
    private final ReadOnlyObjectWrapper<EnrolmentViewModel> enrolment = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper warning = new ReadOnlyStringWrapper("");
    private final ReadOnlyStringWrapper localState = new ReadOnlyStringWrapper("");

    public ConnectViewModel(Runner runner, Preferences preferences, Consumer<Login> signedIn) {
        this.runner = runner;
        this.preferences = preferences;
        this.signedIn = signedIn;
        Preferences.SavedServer last = preferences.servers().get().stream()
                .findFirst()
                .orElse(new Preferences.SavedServer("http://127.0.0.1:8080", FIRST_ACCOUNT));
        form = new Form(runner, tr("Sign in"));
        server = form.entry("server", tr("Server"), last.address(), ConnectViewModel::address);
        username = form.text("username", tr("User name"), last.username(), 64);
        secrets = new LoginFields(form);
        secrets.password().hint(tr("The password is never stored."));
        Stream.of(server, username)
                .forEach(field -> field.text().subscribe(() -> {
                    secrets.forgetCode();
                    form.check();
                }));
        form.action(tr("Sign in"), () -> Arrival.of(secrets.open(server.value(), username.value())), arrival -> {
            preferences.remember(new Preferences.SavedServer(server.value().toString(), username.value()));
            admit(arrival, secrets.password().value());
        });
        form.onChange(() -> warning.set(
                isExposed(server.valueOrNull())
                        ? tr("Without https:// the password crosses the network unencrypted.")
                        : ""));
        form.check();
    }

    /** Signs in to the server that runs from {@code home}, if one does. */
    public void tryLocal(Path home) {
        runner.run(
                () -> LocalHome.read(home),
                found -> found.ifPresent(this::signIn),
                failure -> localState.set(failure.message()));
    }

    private void signIn(LocalHome local) {
        use(new Preferences.SavedServer(local.server().toString(), FIRST_ACCOUNT));
        localState.set(tr("Signing in to the server on this machine…"));
        runner.run(
                () -> Arrival.of(Login.open(local.server(), new StaffSignIn(FIRST_ACCOUNT, local.adminPassword()))),
                arrival -> admit(arrival, local.adminPassword()),
                failure -> {
                    if (failure.is(ErrorCode.SECOND_FACTOR_REQUIRED)) {
                        localState.set("");
                        secrets.password().text().set(local.adminPassword());
                        form.submit();
                    } else {
                        localState.set(tr("Could not sign in to the server on this machine. %s", failure.message()));
                    }
                });
    }

    private void admit(Arrival arrival, String password) {
        if (arrival.mustEnrol) {
            enrolment.set(new EnrolmentViewModel(
                    runner, arrival.login.client().signIns(), password, () -> signedIn.accept(arrival.login)));
        } else {
            signedIn.accept(arrival.login);
        }
    }

    /** Null unless whoever has signed in must first set up an authenticator. */
    ReadOnlyObjectProperty<EnrolmentViewModel> enrolment() {
        return enrolment.getReadOnlyProperty();
    }

    void use(Preferences.SavedServer saved) {
        server.text().set(saved.address());
        username.text().set(saved.username());
    }

    /** A bare host means HTTPS, unless it is this machine. */
    static URI address(String typed) {
        URI address = Parsers.webAddress(typed.contains("://") ? typed : "https://" + typed);
        String scheme = !typed.contains("://") && isLoopback(address)
                ? "http"
                : address.getScheme().toLowerCase(Locale.ROOT);
        // Without any user and password in front of the host, since the address is saved.
        return URI.create(scheme + "://" + address.getHost() + (address.getPort() < 0 ? "" : ":" + address.getPort()));
    }

    private static boolean isExposed(@Nullable URI address) {
        return address != null && address.getScheme().equals("http") && !isLoopback(address);
    }

    private static boolean isLoopback(URI address) {
        return address.getHost().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
    }

    Form form() {
        return form;
    }

    Preferences preferences() {
        return preferences;
    }

    ReadOnlyStringProperty warning() {
        return warning.getReadOnlyProperty();
    }

    ReadOnlyStringProperty localState() {
        return localState.getReadOnlyProperty();
    }
}
