package io.seckill.console.session;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Form;
import io.seckill.console.work.Background;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Runner;
import io.seckill.model.ErrorCode;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.live.Status;
import io.seckill.model.staff.Me;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The link to one server. It runs the screens' calls, and learns from them and from its heartbeat whether the server is there. */
public final class Connection implements Runner {
    private static final int HEARTBEAT_SECONDS = 2;
    private static final int SILENCE_SECONDS = 8;

    public enum State {
        ONLINE,
        OFFLINE,
        /** The server answers, but the session can no longer be renewed. */
        SIGNED_OUT
    }

    private final Background background;
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.ONLINE);
    private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>();
    private volatile Login login;
    private Duration serverAhead = Duration.ZERO;
    private int secondsSinceBeat = HEARTBEAT_SECONDS;
    private boolean beating;

    public Connection(Background background, Login login) {
        this.background = background;
        this.login = login;
    }

    public AdminClient client() {
        return login.client();
    }

    public Me me() {
        return login.me();
    }

    public boolean may(Role role) {
        return me().role().includes(role);
    }

    public ReadOnlyObjectProperty<State> state() {
        return state.getReadOnlyProperty();
    }

    /** Null until the first heartbeat. */
    public ReadOnlyObjectProperty<Status> status() {
        return status.getReadOnlyProperty();
    }

    /** On the server's clock, by which sales open, whatever this machine's says. */
    public Instant now() {
        return Instant.now().plus(serverAhead);
    }

    public void onFxThread(Runnable report) {
        background.onFxThread(report);
    }

    @Override
    public <T> void run(Job<T> job, Consumer<T> done, Consumer<Failure> failed) {
        Login used = login;
        background.run(job, done, failure -> {
            if (failure.is(ErrorCode.UNAUTHENTICATED) && used.equals(login)) {
                state.set(State.SIGNED_OUT);
            } else if (failure.unreachable()) {
                reached(false);
            }
            failed.accept(failure);
        });
    }

    /** Call it each second. */
    public void tick() {
        secondsSinceBeat++;
        if (beating && secondsSinceBeat >= SILENCE_SECONDS) {
            // A call to a machine that has vanished can hang for minutes, so another is tried beside it.
            reached(false);
            beating = false;
        }
        if (!beating && secondsSinceBeat >= HEARTBEAT_SECONDS && state.get() != State.SIGNED_OUT) {
            beat();
        }
    }

    /** Asks for the password again, leaving the screens and their forms as they are. */
    public Form signInAgain() {
        Form form = new Form(background, tr("Sign in again"))
                .describe(tr("The session of %s has ended. Whatever you were doing is kept.", me().name()));
        LoginFields fields = new LoginFields(form);
        return form.action(tr("Sign in"), () -> fields.open(client().server(), me().name()), next -> {
            login = next;
            state.set(State.ONLINE);
        });
    }

    private void beat() {
        beating = true;
        secondsSinceBeat = 0;
        Instant sent = Instant.now();
        run(
                () -> client().live().status(),
                answer -> {
                    beating = false;
                    Duration roundTrip = Duration.between(sent, Instant.now());
                    if (roundTrip.toSeconds() == 0) {
                        serverAhead = Duration.between(sent.plus(roundTrip.dividedBy(2)), answer.at());
                    }
                    status.set(answer);
                    reached(true);
                },
                failure -> {
                    beating = false;
                    // A proxy in front of a server that is gone answers for it.
                    reached(!failure.unreachable() && !failure.is(ErrorCode.UNAVAILABLE));
                });
    }

    private void reached(boolean there) {
        if (state.get() != State.SIGNED_OUT) {
            state.set(there ? State.ONLINE : State.OFFLINE);
        }
    }
}
