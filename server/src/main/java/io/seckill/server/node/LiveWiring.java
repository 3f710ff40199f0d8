package io.seckill.server.node;

import io.seckill.model.Json;
import io.seckill.server.live.Live;
import io.seckill.server.live.Parts;
import io.seckill.server.web.Call;

/** Health, live counters and metrics. */
final class LiveWiring {
    private LiveWiring() {}

    static void install(Core core) {
        Parts parts = new Parts(
                core.platform(),
                Json.name(core.role()),
                core.offers(),
                core.gates(),
                core.stock(),
                core.auditor(),
                core.relay(),
                core.worker());
        new Live(parts, Call::stillAdmitted).start(core.routes(), core.door());
    }
}
