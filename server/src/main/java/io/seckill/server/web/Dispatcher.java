package io.seckill.server.web;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Settings;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a request through the door to its route. The body is read last, so a refusal never pays for it. */
final class Dispatcher {

    static final String[] NO_PARAMETERS = {};

    final Door door;
    final Inbox inbox;
    final Proxies proxies;
    final ConnectionLimits limits;
    /** For the heads of requests that have yet to arrive whole. */
    final Upload.Budget unfinishedHeads = new Upload.Budget(32 << 20);

    // Apart, so that no stranger can keep a merchant's import out.
    private final Upload.Budget staffBodies;
    private final Upload.Budget otherBodies;

    Dispatcher(Settings settings, Proxies proxies, Door door, Inbox inbox) {

        this.door = door;
        this.inbox = inbox;
        this.proxies = proxies;
        limits = new ConnectionLimits(settings, door.load());
        long bodyBytes = 1024L * settings.number("SECKILL_BODY_MEMORY_KB", 32 * 1024, 1, Integer.MAX_VALUE);
        staffBodies = new Upload.Budget(bodyBytes);
        otherBodies = new Upload.Budget(bodyBytes);
    }

    /** The place is null for a path that has no route. */
    void handle(HttpServerRequest request, Peer peer, Routes.@Nullable Place place, String[] parameters) {
        Map<HttpMethod, Route> routes =
                place == null || (!peer.seesAdmin && place.first().forStaff()) ? Map.of() : place.byMethod();
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        Route route = routes.getOrDefault(method, Routes.UNKNOWN);
        Call call = new Call(request, route, parameters, peer, this);
        try {
            if (!door.admits(call)) {
                return;
            } else if (!routes.isEmpty() && route.equals(Routes.UNKNOWN)) {
                call.header(
                        "Allow", routes.keySet().stream().map(HttpMethod::name).collect(Collectors.joining(", ")));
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

    void refuseHead(HttpServerRequest request, Peer peer, ErrorCode fault) {
        new Call(request, Routes.UNKNOWN, NO_PARAMETERS, peer, this).refuseUnread(fault);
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
}
