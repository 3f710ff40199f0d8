package io.seckill.server.node;

import io.seckill.server.defence.Defences;
import io.seckill.server.sale.Offer;

/** Sets the guards at the door. */
final class DefenceWiring {
    private DefenceWiring() {}

    static void install(Core core) {
        Defences.install(core.platform(), core.routes(), core.door(), saleId -> {
            Offer offer = core.offers().find(saleId);
            return offer != null && offer.row().rehearsal();
        });
    }
}
