package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Rehearsal;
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
        return transport.download("/rehearsals/" + Transport.segment(id) + "/shoppers.csv");
    }

    public void delete(String id) {
        transport.send("DELETE", "/rehearsals/" + Transport.segment(id), null);
    }
}
