package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.live.Trouble;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Redacted;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Troubles;
import io.seckill.server.stock.StockView;
import io.seckill.server.stock.StockViews;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sales that shoppers can see, in memory, so that no read of one and no unknown id reaches a database. Of a gate whose
 * sales all closed over a day ago only the ids are kept, and it is read again for a while when someone asks.
 */
public final class Offers {
    static final Duration KEPT_AFTER_END = Duration.ofDays(1);

    private static final Logger LOG = LoggerFactory.getLogger(Offers.class);
    private static final Duration RECALLED_FOR = Duration.ofSeconds(30);
    private static final Refusal NO_SUCH_SALE = Refusal.notFound("sale");

    /** A campaign with the sales that shoppers can be shown. */
    private record Lineup(GateRow gate, List<Offer> sales) {}

    private final Clock clock;
    private final Revisions revisions;
    private final StockViews views;
    private final Troubles troubles;
    private final Map<Long, Offer> offers = new ConcurrentHashMap<>();
    private final Map<Long, Lineup> campaigns = new ConcurrentHashMap<>();
    /** The ids of sales and campaigns that were asked for while they were set aside, and when. */
    private final Map<Long, Long> recalledMillis = new ConcurrentHashMap<>();
    /** Sorted. */
    private volatile long[] setAside = {};

    private final AtomicLong reloads = new AtomicLong();
    private long revision = -1;

    public Offers(Clock clock, Revisions revisions, StockViews views, Desk desk, Troubles troubles) {
        this.clock = clock;
        this.revisions = revisions;
        this.views = views;
        this.troubles = troubles;
        revisions.watch(Ledger.SALES_TOPIC, this::reload);
        desk.every(
                "old-sales",
                RECALLED_FOR,
                () -> revisions.reload(Ledger.SALES_TOPIC).await());
    }

    /** Whether the id is of an old sale or campaign that must be {@linkplain #recall recalled} before it can be found. */
    public boolean isSetAside(long id) {
        return !offers.containsKey(id) && !campaigns.containsKey(id) && Arrays.binarySearch(setAside, id) >= 0;
    }

    /** Completes on the calling event loop. */
    public Future<?> recall(long id) {
        recalledMillis.put(id, clock.millis());
        return revisions.reload(Ledger.SALES_TOPIC);
    }

    /** Holds a route's calls back until this node has the sale or the campaign that they name, if there is one. */
    public Route recalling(Route route, ToLongFunction<Call> id) {
        route.deferWhen(call -> isSetAside(id.applyAsLong(call)), call -> recall(id.applyAsLong(call)));
        return route;
    }

    /** For every route about a sale. A shopper may also have won through another node in a sale that is new to this one. */
    public void awaitSale(Route route) {
        route.deferWhen(
                call -> !offers.containsKey(call.saleId())
                        && call.saleId() != Ids.NONE
                        && (route.access() == Access.BUYER || isSetAside(call.saleId())),
                call -> isSetAside(call.saleId()) ? recall(call.saleId()) : revisions.caughtUp());
    }

    public @Nullable Offer find(long saleId) {
        return offers.get(saleId);
    }

    /** Whether the id is of a sale for generated shoppers. */
    public boolean hasOwnCrowd(long saleId) {
        Offer offer = offers.get(saleId);
        return offer != null && offer.row().policy().crowd() != 0;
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

    public Optional<GateRow> campaign(long id) {
        return Optional.ofNullable(campaigns.get(id)).map(Lineup::gate);
    }

    /** All the sales of its campaign, or the sale alone. */
    public List<Offer> sharingGate(Offer offer) {
        List<Offer> campaign = ofCampaign(offer.row().gateId());
        return campaign.isEmpty() ? List.of(offer) : campaign;
    }

    public List<Offer> ofCampaign(long id) {
        Lineup campaign = campaigns.get(id);
        return campaign == null ? List.of() : campaign.sales;
    }

    /** Moves with every change to what is in memory. */
    public long revision() {
        return reloads.get();
    }

    /** Only the poll of the revisions runs it, so nothing older can overwrite what it reads. */
    private void reload(Sql sql) {
        long latest = sql.number("SELECT revision FROM revisions WHERE topic = ?", Ledger.SALES_TOPIC);
        long nowMillis = clock.millis();
        long endedBefore = nowMillis - KEPT_AFTER_END.toMillis();
        recalledMillis.values().removeIf(asked -> asked < nowMillis - RECALLED_FOR.toMillis());
        Set<Long> gateIds = new HashSet<>();
        LongStream.Builder old = LongStream.builder();
        sql.each(
                "SELECT id, gate_id, phase = 'closed' AND ends_at < ? FROM sales WHERE revision > ? AND (? OR phase <> 'deleted')",
                row -> {
                    if (row.getBoolean(3) && !offers.containsKey(row.getLong(1))) {
                        old.add(row.getLong(1)).add(row.getLong(2));
                    } else {
                        gateIds.add(row.getLong(2));
                    }
                },
                endedBefore,
                revision,
                revision >= 0);
        List<Long> recalled =
                recalledMillis.keySet().stream().filter(this::isSetAside).toList();
        if (!recalled.isEmpty()) {
            gateIds.addAll(recalled);
            gateIds.addAll(
                    sql.list("SELECT gate_id FROM sales WHERE id IN " + Sql.in(recalled), row -> row.getLong(1)));
        }
        if (!gateIds.isEmpty()) {
            load(sql, gateIds);
        }
        setAside(old, endedBefore);
        revision = latest;
        reloads.incrementAndGet();
    }

    private void load(Sql sql, Set<Long> gateIds) {
        Map<Long, List<Offer>> byCampaign = new HashMap<>();
        sql.each(Listing.SELECT + "s.gate_id IN " + Sql.in(gateIds), row -> {
            try {
                Listing listing = Listing.read(row);
                SaleRow sale = listing.row();
                StockView view = views.follow(sale);
                if (sale.phase() == Phase.DRAFT || sale.phase() == Phase.DELETED) {
                    offers.remove(sale.id());
                    return;
                }
                Offer offer = new Offer(listing, view);
                offers.put(sale.id(), offer);
                if (listing.campaignKind() != null) {
                    byCampaign
                            .computeIfAbsent(sale.gateId(), _ -> new ArrayList<>())
                            .add(offer);
                }
            } catch (RuntimeException e) {
                String sale = Ids.SALE.format(row.getLong("id"));
                troubles.note(new Trouble(Trouble.Kind.SALE_STUCK, sale), Duration.ofMinutes(10));
                LOG.error("The row of {} cannot be read; the other sales go on", sale, Redacted.of(e));
            }
        });
        if (!byCampaign.isEmpty()) {
            sql.list("SELECT * FROM gates WHERE id IN " + Sql.in(byCampaign.keySet()), GateRow::read)
                    .forEach(gate ->
                            campaigns.put(gate.id(), new Lineup(gate, requireNonNull(byCampaign.get(gate.id())))));
        }
    }

    /** A campaign is shown with all its sales, so they stay or go together. */
    private void setAside(LongStream.Builder old, long endedBefore) {
        Set<Long> keptGates = new HashSet<>(recalledMillis.keySet());
        for (Offer offer : offers.values()) {
            SaleRow sale = offer.row();
            if (sale.phase() != Phase.CLOSED || sale.endsAt() >= endedBefore || recalledMillis.containsKey(sale.id())) {
                keptGates.add(sale.gateId());
            }
        }
        List<SaleRow> leaving = offers.values().stream()
                .map(Offer::row)
                .filter(sale -> !keptGates.contains(sale.gateId()))
                .toList();
        leaving.forEach(sale -> old.add(sale.id()).add(sale.gateId()));
        long[] more = old.build()
                .filter(id -> Arrays.binarySearch(setAside, id) < 0)
                .distinct()
                .toArray();
        if (more.length > 0) {
            setAside = LongStream.concat(Arrays.stream(setAside), Arrays.stream(more))
                    .sorted()
                    .toArray();
        }
        for (SaleRow sale : leaving) {
            offers.remove(sale.id());
            campaigns.remove(sale.gateId());
            views.forget(sale.id());
        }
    }
}
