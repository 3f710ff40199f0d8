package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.RehearsalTally;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Hidden sales with generated shoppers. */
public final class RehearsalsApi {
    private final Transport transport;

    RehearsalsApi(Transport transport) {
        this.transport = transport;
    }

    public Rehearsal create(NewRehearsal rehearsal) {
        return transport.send("POST", "/rehearsals", rehearsal, Rehearsal.class);
    }

    public Page<Rehearsal> list(@Nullable String cursor) {
        return transport.page(Transport.query("/rehearsals", "cursor", cursor), Rehearsal.class);
    }

    /** CSV: a header {@code token,path}, then a row per shopper. The caller closes it. */
    public InputStream shoppers(String id) {
        return transport.download(rehearsal(id) + "/shoppers.csv");
    }

    public RehearsalTally tally(String id) {
        return transport.get(rehearsal(id) + "/tally", RehearsalTally.class);
    }

    /** CSV: a header {@code shopper,quantity}, then a row per order that has units. The caller closes it. */
    public InputStream winners(String id) {
        return transport.download(rehearsal(id) + "/winners.csv");
    }

    public void delete(String id) {
        transport.send("DELETE", rehearsal(id), null);
    }

    private static String rehearsal(String id) {
        return "/rehearsals/" + Transport.segment(id);
    }
}
