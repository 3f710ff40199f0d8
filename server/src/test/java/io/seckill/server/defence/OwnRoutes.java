package io.seckill.server.defence;

import io.seckill.server.platform.Futures;
import io.seckill.server.web.Access;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Routes that stand for slow work and for a stream, so that a test's load does not depend on the machine. */
final class OwnRoutes {
    static volatile Promise<Void> release = Promise.promise();

    private OwnRoutes() {}

    static Route[] all() {
        List<Route> routes = new ArrayList<>();
        for (Priority priority : Priority.values()) {
            routes.add(Route.get("/stuck/" + priority, "Answers once released")
                    .access(Access.PUBLIC)
                    .priority(priority)
                    .async(_ -> Futures.onCaller(release.future().map(true))));
        }
        routes.add(Route.get("/stuck/loop", "Holds its event loop up")
                .access(Access.VIEWER)
                .priority(Priority.ESSENTIAL)
                .direct(call -> {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
                    call.empty(204);
                }));
        routes.add(Route.get("/events", "A stream that never ends")
                .access(Access.VIEWER)
                .answers(200, "text/event-stream")
                .direct(call -> call.stream("text/event-stream").write(":")));
        return routes.stream().map(Route::undocumented).toArray(Route[]::new);
    }
}
