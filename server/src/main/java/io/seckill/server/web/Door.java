package io.seckill.server.web;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a request passes on its way to a handler and back. Features add to it before the server listens. */
public final class Door {

    /** A check made on the event loop, with no call to any service. */
    @FunctionalInterface
    public interface Guard {
        /** Null lets the call go on, unless the guard has answered it. */
        @Nullable
        Refusal check(Call call);
    }

    @FunctionalInterface
    public interface Authenticator {
        /** Null when the call carries no credential of this kind that is good. */
        @Nullable
        Caller identify(Call call);
    }

    @FunctionalInterface
    public interface Observer {
        /** Called once per call, on the event loop, before the headers go. The code is null for a success. */
        void answered(Call call, int status, @Nullable ErrorCode code);
    }

    final List<Guard> outerGuards = new ArrayList<>();
    final List<Authenticator> authenticators = new ArrayList<>();
    final List<Guard> innerGuards = new ArrayList<>();
    final List<Guard> strangerGuards = new ArrayList<>();
    final List<Observer> observers = new ArrayList<>();
    private final Load load = new Load();

    public Load load() {
        return load;
    }

    /** Checks before the caller is known. */
    public void guardBeforeToken(Guard guard) {
        outerGuards.add(guard);
    }

    public void authenticateWith(Authenticator authenticator) {
        authenticators.add(authenticator);
    }

    /** Checks once the caller, if the route needs one, is known. */
    public void guardAfterToken(Guard guard) {
        innerGuards.add(guard);
    }

    /** Checks a call whose token is missing, bad or not enough, and may give it another refusal. */
    public void guardAfterBadToken(Guard guard) {
        strangerGuards.add(guard);
    }

    public void observe(Observer observer) {
        observers.add(observer);
    }
}
