package io.seckill.server.sale;

import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.StockView;
import io.seckill.server.stock.StockViews;
import io.seckill.server.web.Call;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every sale but the drafts, in memory, so that no shopper's read and no unknown id reaches a database. */
public final class Offers {
    private static final Refusal NO_SUCH_SALE = Refusal.notFound("sale");

    private final Database database;
    private final StockViews views;
    private final Map<Long, Offer> offers = new ConcurrentHashMap<>();
    private volatile Map<Long, GateRow> campaigns = Map.of();
    private volatile long revision = -1;

    public Offers(Platform platform, Database database, StockViews views) {
        this.database = database;
        this.views = views;
        platform.revisions().watch(Ledger.SALES_TOPIC, this::reload);
    }

    public @Nullable Offer find(long saleId) {
        return offers.get(saleId);
    }

    /** 404 if there is no such sale. */
    public Offer get(long saleId) {
        Offer offer = offers.get(saleId);
        if (offer == null) {
            throw NO_SUCH_SALE;
        }
        return offer;
    }

    /** The sale of a {@link Access#BUYER} route. */
    public Offer forBuyer(Call call) {
        Offer offer = get(call.saleId());
        if (!offer.admits(call.shopper())) {
            throw NO_SUCH_SALE;
        }
        return offer;
    }

    public Collection<Offer> all() {
        return Collections.unmodifiableCollection(offers.values());
    }

    Optional<GateRow> campaign(long id) {
        return Optional.ofNullable(campaigns.get(id));
    }

    long revision() {
        return revision;
    }

    private void reload() {
        revision = database.snapshot(sql -> {
            Set<Long> campaignIds = new HashSet<>();
            for (Listing listing : Listing.where(sql, "s.revision > ?", revision)) {
                SaleRow sale = listing.row();
                StockView view = views.follow(sale);
                if (sale.phase() == Phase.DRAFT || sale.phase() == Phase.DELETED) {
                    offers.remove(sale.id());
                    continue;
                }
                offers.put(sale.id(), new Offer(listing, view));
                if (listing.campaignKind() != null) {
                    campaignIds.add(sale.gateId());
                }
            }
            if (!campaignIds.isEmpty()) {
                Map<Long, GateRow> next = new HashMap<>(campaigns);
                sql.list("SELECT * FROM gates WHERE id IN " + Sql.in(campaignIds), GateRow::read)
                        .forEach(gate -> next.put(gate.id(), gate));
                campaigns = next;
            }
            return sql.number("SELECT revision FROM revisions WHERE topic = ?", Ledger.SALES_TOPIC);
        });
    }
}
