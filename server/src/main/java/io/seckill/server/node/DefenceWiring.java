package io.seckill.server.node;

import io.seckill.server.defence.Defences;
import io.seckill.server.http.Listeners;
import io.seckill.server.sale.Offer;

/** Sets the guards at the door, and opens it. */
final class DefenceWiring {
    private DefenceWiring() {}

    static Listeners listen(Core core) {
        Defences.install(core.platform(), core.routes(), core.door(), saleId -> {
            Offer offer = core.offers().find(saleId);
            return offer != null && offer.row().rehearsal();
        });
        return new Listeners(core.platform(), core.routes(), core.door());
    }
}
