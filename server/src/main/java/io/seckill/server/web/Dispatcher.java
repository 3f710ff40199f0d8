package io.seckill.server.web;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Workers;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a request through the door to its route. The body is read last, so a refusal never pays for it. */
final class Dispatcher {
    private static final Refusal UNAUTHENTICATED = new Refusal(ErrorCode.UNAUTHENTICATED);
    private static final Refusal FORBIDDEN = new Refusal(ErrorCode.FORBIDDEN);
    private static final String[] NO_PARAMETERS = {};

    final Door door;
    final Workers workers;
    final Proxies proxies;
    final ConnectionLimits limits;
    private final Routes routes;

    // Apart, so that no stranger can keep a merchant's import out.
    private final Upload.Budget staffBodies;
    private final Upload.Budget otherBodies;

    Dispatcher(Settings settings, Proxies proxies, Routes routes, Door door, Workers workers) {
        this.routes = routes;
        this.door = door;
        this.workers = workers;
        this.proxies = proxies;
        limits = new ConnectionLimits(settings, door.load());
        long bodyBytes = 1024L * settings.number("SECKILL_BODY_MEMORY_KB", 32 * 1024, 1, Integer.MAX_VALUE);
        staffBodies = new Upload.Budget(bodyBytes);
        otherBodies = new Upload.Budget(bodyBytes);
    }

    void handle(HttpServerRequest request, Peer peer) {
        peer.called();
        if (request.version() == null || request.decoderResult().isFailure()) {
            refuseMalformed(request, peer);
            return;
        }
        Routes.Match match = routes.match(requireNonNullElse(request.path(), ""));
        if (match != null
                && !peer.seesAdmin
                && match.routes().values().iterator().next().forStaff()) {
            match = null;
        }
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        Route route = match == null ? Routes.UNKNOWN : match.routes().getOrDefault(method, Routes.UNKNOWN);
        Call call = new Call(request, route, match == null ? NO_PARAMETERS : match.parameters(), peer, this);
        try {
            Refusal refusal = admit(call);
            if (refusal != null) {
                call.refuse(refusal);
            } else if (call.answered()) {
                return;
            } else if (match != null && route.equals(Routes.UNKNOWN)) {
                call.header(
                        "Allow",
                        match.routes().keySet().stream().map(HttpMethod::name).collect(Collectors.joining(", ")));
                call.refuse(ErrorCode.METHOD_NOT_ALLOWED);
            } else if (route.bodyContent() == null) {
                run(call, peer);
            } else {
                new Upload(call, route.access().forStaff() ? staffBodies : otherBodies, limits.readSeconds())
                        .readThen(() -> run(call, peer));
            }
        } catch (RuntimeException e) {
            call.fail(e);
        }
    }

    private void refuseMalformed(HttpServerRequest request, Peer peer) {
        Throwable fault = request.decoderResult().cause();
        ErrorCode code = fault instanceof TooLongHttpLineException
                ? ErrorCode.URI_TOO_LONG
                : fault instanceof TooLongHttpHeaderException
                        ? ErrorCode.HEADERS_TOO_LARGE
                        : ErrorCode.MALFORMED_REQUEST;
        new Call(request, Routes.UNKNOWN, NO_PARAMETERS, peer, this)
                .closeAfterAnswer()
                .refuse(code);
    }

    /** A call that its handler answers at once is never counted, so the crowd shares no counter. */
    @SuppressWarnings("EnumOrdinal")
    private void run(Call call, Peer peer) {
        Route route = call.route();
        try {
            route.handler().accept(call);
        } catch (RuntimeException e) {
            call.fail(e);
        }
        if (call.finished() || call.request().response().ended()) {
            call.finish();
            return;
        }
        peer.hold(call);
        if (!route.lingers()) {
            AtomicIntegerArray inFlight = door.load().inFlight;
            inFlight.incrementAndGet(route.priority().ordinal());
            call.whenFinished(() -> inFlight.decrementAndGet(route.priority().ordinal()));
        }
    }

    private @Nullable Refusal admit(Call call) {
        Refusal refusal = firstRefusal(door.outerGuards, call);
        if (refusal != null || call.answered()) {
            return refusal;
        }
        refusal = call.route().access() == Access.PUBLIC ? null : authenticate(call);
        return refusal == null
                ? firstRefusal(door.innerGuards, call)
                : requireNonNullElse(firstRefusal(door.strangerGuards, call), refusal);
    }

    private @Nullable Refusal authenticate(Call call) {
        Caller caller = identify(call);
        if (caller == null) {
            call.header("WWW-Authenticate", "Bearer");
            return UNAUTHENTICATED;
        }
        call.identified(caller);
        return call.route().access().admits(caller) ? null : FORBIDDEN;
    }

    @Nullable
    Caller identify(Call call) {
        for (int i = 0; i < door.authenticators.size(); i++) {
            Caller caller = door.authenticators.get(i).identify(call);
            if (caller != null) {
                return caller;
            }
        }
        return null;
    }

    private static @Nullable Refusal firstRefusal(List<Door.Guard> guards, Call call) {
        for (int i = 0; i < guards.size(); i++) {
            Refusal refusal = guards.get(i).check(call);
            if (refusal != null || call.answered()) {
                return refusal;
            }
        }
        return null;
    }
}
