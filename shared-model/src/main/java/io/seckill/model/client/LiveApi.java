package io.seckill.model.client;

import io.seckill.model.Ids;
import io.seckill.model.live.Series;
import io.seckill.model.live.Status;
import io.seckill.model.order.GateLoss;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Live counters, their replay, and the installation's status. */
public final class LiveApi {
    private final Transport transport;

    LiveApi(Transport transport) {
        this.transport = transport;
    }

    public Status status() {
        return transport.get("/status", Status.class);
    }

    /** A frame a second of one sale, campaign or rehearsal, or with null of all real sales together. */
    public LiveSubscription subscribe(@Nullable String saleId) {
        return new LiveSubscription(transport.download(saleId == null ? "/live" : sale(saleId) + "/live"));
    }

    /** At most {@code points} points, up to 2,000. A null bound is the sale's first or last activity. */
    public Series series(String saleId, @Nullable Instant from, @Nullable Instant to, int points) {
        return transport.get(
                Transport.query(sale(saleId) + "/series", "from", from, "to", to, "points", points), Series.class);
    }

    /** The times when Redis lost the sale's gate, newest first. */
    public List<GateLoss> losses(String saleId) {
        return transport.page(sale(saleId) + "/losses", GateLoss.class).items();
    }

    private static String sale(String id) {
        return (Ids.CAMPAIGN.parse(id) == Ids.NONE ? "/sales/" : "/campaigns/") + Transport.segment(id);
    }
}
