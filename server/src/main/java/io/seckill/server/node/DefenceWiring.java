package io.seckill.server.node;

import io.seckill.server.http.Listeners;

/** Sets the guards at the door, and opens it. */
final class DefenceWiring {
    private DefenceWiring() {}

    static Listeners listen(Core core) {
        return new Listeners(core.platform(), core.routes(), core.door());
    }
}
