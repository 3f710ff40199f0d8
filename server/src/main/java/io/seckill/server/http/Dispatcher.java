package io.seckill.server.http;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Workers;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a request through the door to its route. The body is read last, so a refusal never pays for it. */
public final class Dispatcher implements Handler<HttpServerRequest> {
    private static final Route UNKNOWN =
            Route.get("/{unknown}", "No such route").access(Access.PUBLIC);
    private static final Refusal UNAUTHENTICATED = new Refusal(ErrorCode.UNAUTHENTICATED);
    private static final Refusal FORBIDDEN = new Refusal(ErrorCode.FORBIDDEN);

    private final Routes routes;
    private final Door door;
    private final Workers workers;

    public Dispatcher(Routes routes, Door door, Workers workers) {
        this.routes = routes;
        this.door = door;
        this.workers = workers;
    }

    @Override
    public void handle(HttpServerRequest request) {
        Routes.Match match = routes.match(requireNonNullElse(request.path(), ""));
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        Route route = match == null ? UNKNOWN : match.routes().getOrDefault(method, UNKNOWN);
        Call call =
                new Call(request, route, match == null ? new String[0] : match.parameters(), door.observers, workers);
        try {
            Refusal refusal = admit(call);
            if (refusal != null) {
                call.refuse(refusal);
            } else if (match != null && route.equals(UNKNOWN)) {
                call.header(
                        "Allow",
                        match.routes().keySet().stream().map(HttpMethod::name).collect(Collectors.joining(", ")));
                call.refuse(ErrorCode.METHOD_NOT_ALLOWED);
            } else if (route.bodyContent() == null) {
                route.handler().accept(call);
            } else {
                readBodyThenHandle(call);
            }
        } catch (RuntimeException e) {
            call.fail(e);
        }
    }

    private @Nullable Refusal admit(Call call) {
        Refusal refusal = firstRefusal(door.outerGuards, call);
        if (refusal == null && call.route().access() != Access.PUBLIC) {
            refusal = authenticate(call);
        }
        return refusal != null ? refusal : firstRefusal(door.innerGuards, call);
    }

    private @Nullable Refusal authenticate(Call call) {
        for (Door.Authenticator authenticator : door.authenticators) {
            Caller caller = authenticator.identify(call);
            if (caller != null) {
                call.identified(caller);
                return call.route().access().admits(caller) ? null : FORBIDDEN;
            }
        }
        call.header("WWW-Authenticate", "Bearer");
        return UNAUTHENTICATED;
    }

    private static @Nullable Refusal firstRefusal(List<Door.Guard> guards, Call call) {
        for (int i = 0; i < guards.size(); i++) {
            Refusal refusal = guards.get(i).check(call);
            if (refusal != null) {
                return refusal;
            }
        }
        return null;
    }

    private static void readBodyThenHandle(Call call) {
        HttpServerRequest request = call.request();
        int maxBytes = call.route().maxBodyBytes();
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > maxBytes) {
            call.refuse(tooLarge(maxBytes));
            return;
        }
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            request.response().writeContinue();
        }
        Buffer body = Buffer.buffer();
        request.exceptionHandler(failure -> call.refuse(ErrorCode.MALFORMED_REQUEST));
        request.handler(chunk -> {
            if (body.length() + chunk.length() > maxBytes) {
                call.refuse(tooLarge(maxBytes));
            } else if (!call.answered()) {
                body.appendBuffer(chunk);
            }
        });
        request.endHandler(ignored -> {
            try {
                if (!call.answered()) {
                    call.received(body.getBytes());
                    call.route().handler().accept(call);
                }
            } catch (RuntimeException e) {
                call.fail(e);
            }
        });
    }

    private static Refusal tooLarge(int maxBytes) {
        return new Refusal(
                Problem.of(ErrorCode.TOO_LARGE, "The body may have at most " + maxBytes + " bytes", "body"), 1);
    }
}
