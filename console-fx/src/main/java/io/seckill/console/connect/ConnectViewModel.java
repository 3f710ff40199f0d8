package io.seckill.console.connect;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Login;
import io.seckill.console.session.Preferences;
import io.seckill.console.work.Runner;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

public final class ConnectViewModel {
    private static final String FIRST_ACCOUNT = "admin";

    private final Runner runner;
    private final Preferences preferences;
    private final Consumer<Login> signedIn;
    private final Form form;
    private final Entry<URI> server;
    private final Entry<String> username;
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
        Field<String> password = form.password("password", tr("Password")).hint(tr("The password is never stored."));
        form.action(tr("Sign in"), () -> Login.open(server.value(), username.value(), password.value()), login -> {
            preferences.remember(new Preferences.SavedServer(server.value().toString(), username.value()));
            signedIn.accept(login);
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
                () -> Login.open(local.server(), FIRST_ACCOUNT, local.adminPassword()),
                signedIn,
                failure ->
                        localState.set(tr("Could not sign in to the server on this machine. %s", failure.message())));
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
