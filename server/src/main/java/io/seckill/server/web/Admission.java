package io.seckill.server.web;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import io.vertx.core.http.HttpMethod;
import org.jspecify.annotations.Nullable;

/** Two guards: one finds out who is calling, and a later one turns away those whom the route does not admit. */
public record Admission(Authenticator authenticator) {
    private static final Refusal UNAUTHENTICATED = new Refusal(ErrorCode.UNAUTHENTICATED);
    private static final Refusal FORBIDDEN = new Refusal(ErrorCode.FORBIDDEN);

    @FunctionalInterface
    public interface Authenticator {
        /** Null when the call carries no credential that is good. */
        @Nullable
        Caller identify(Call call);

        /** Why a call for which nobody was identified is refused, where there is more to say than that it must sign in. */
        default @Nullable Refusal explain(Call call) {
            return null;
        }
    }

    public @Nullable Refusal identify(Call call) {
        if (call.route().access() != Access.PUBLIC) {
            call.identified(authenticator.identify(call));
        }
        return null;
    }

    /** The real shopper behind a public read, whose token is otherwise not looked at. */
    public @Nullable Caller reader(Call call) {
        Route route = call.route();
        return route.access() == Access.PUBLIC
                        && route.method().equals(HttpMethod.GET)
                        && authenticator.identify(call) instanceof Caller.Shopper shopper
                        && !shopper.rehearses()
                ? shopper
                : null;
    }

    public @Nullable Refusal requireAccess(Call call) {
        if (call.admitted()) {
            return null;
        } else if (call.caller() != null) {
            return FORBIDDEN;
        }
        Refusal explained = authenticator.explain(call);
        if (explained != null) {
            return explained;
        }
        call.header("WWW-Authenticate", "Bearer");
        return UNAUTHENTICATED;
    }

    /** Whether the call's credential would still get its caller in, for a stream that outlasts it. Spends no token. */
    public boolean stillAdmits(Call call) {
        return call.route().access().admits(authenticator.identify(call));
    }
}
