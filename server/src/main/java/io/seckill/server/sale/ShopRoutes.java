package io.seckill.server.sale;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.Sale;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Rendered;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** What anyone may read of sales and campaigns. */
public final class ShopRoutes {

    private static final Duration LIST_AGE = Duration.ofMillis(200);
    private static final long MAX_CACHED_BYTES = 16 << 20;
    private static final CharSequence REVALIDATE = HttpHeaders.createOptimized("no-cache");
    private static final Comparator<SaleRow> BY_START =
            Comparator.comparingLong(SaleRow::startsAt).thenComparingLong(SaleRow::id);

    /** A page of the list, or with a size of 0 a campaign. */
    private record View(long revision, long id, int size) {}

    private final Database database;
    private final Inbox inbox;
    private final Clock clock;
    private final Offers offers;
    private final Cache<View, Rendered> views = Caffeine.newBuilder()
            .expireAfterWrite(LIST_AGE)
            .maximumWeight(MAX_CACHED_BYTES)
            .<View, Rendered>weigher((view, json) -> json.bytes().length())
            .executor(Runnable::run)
            .build();

    public ShopRoutes(Database database, Inbox inbox, Clock clock, Offers offers) {
        this.database = database;
        this.inbox = inbox;
        this.clock = clock;
        this.offers = offers;
    }

    public void addTo(Routes routes) {
        routes.add(offers.recalling(
                Route.get("/api/sales", "Sales by their start, from those that ended in the last day to those to come")
                        .access(Access.PUBLIC)
                        .answersPage(Sale.class)
                        .answersEmpty(304)
                        .direct(call -> send(
                                call,
                                views.get(
                                        new View(offers.revision(), call.cursor(Ids.SALE, 0), call.pageSize()),
                                        this::page))),
                call -> call.cursor(Ids.SALE, 0)));
        routes.add(Route.get("/api/sales/{id}", "A sale")
                .access(Access.PUBLIC)
                .aheadOfRouter()
                .answers(200, Sale.class)
                .answersEmpty(304)
                .refuses(ErrorCode.NOT_FOUND)
                .direct(this::sale));
        routes.add(offers.recalling(
                Route.get("/api/campaigns/{id}", "A campaign with its sales: the time slots, or the sizes")
                        .access(Access.PUBLIC)
                        .answers(200, Campaign.class)
                        .answersEmpty(304)
                        .refuses(ErrorCode.NOT_FOUND)
                        .direct(call -> send(
                                call,
                                views.get(new View(offers.revision(), call.id(Ids.CAMPAIGN), 0), this::campaign))),
                call -> call.id(Ids.CAMPAIGN)));
    }

    private void sale(Call call) {
        Offer offer = offers.get(call.saleId());
        if (offer.row().policy().cachesReads()) {
            send(call, offer.json(clock.millis()));
        } else {
            inbox.submit(() -> database.call(sql -> Listing.load(sql, call.saleId())))
                    .onComplete(listing -> call.json(200, listing.show(clock.millis())), call::fail);
        }
    }

    private static void send(Call call, Rendered json) {
        call.header(HttpHeaders.CACHE_CONTROL, REVALIDATE).json(json);
    }

    private Rendered page(View view) {
        long endedBefore = clock.millis() - Offers.KEPT_AFTER_END.toMillis();
        Offer last = offers.find(view.id);
        if (view.id != 0 && last == null) {
            throw Refusal.badField("cursor", "must be the `next` of an earlier page");
        }
        List<Sale> sales = sales(
                sale -> !sale.access().unlisted()
                        && sale.endsAt() > endedBefore
                        && (last == null || BY_START.compare(sale, last.row()) > 0),
                view.size + 1);
        return Rendered.of(Page.of(sales, view.size, Sale::id));
    }

    private Rendered campaign(View view) {
        GateRow gate = offers.campaign(view.id).orElseThrow(() -> Refusal.notFound("campaign"));
        // Sizes are unlisted all together, and their page needs them.
        boolean sizes = gate.campaignKind() == CampaignKind.SIZES;
        return Rendered.of(Campaigns.show(
                gate,
                sales(
                        sale -> sale.gateId() == gate.id()
                                && (sizes || !sale.access().unlisted()),
                        NewCampaign.MAX_SALES)));
    }

    private List<Sale> sales(Predicate<SaleRow> wanted, int most) {
        long nowMillis = clock.millis();
        return offers.all().stream()
                .filter(offer -> offer.row().policy().listed() && wanted.test(offer.row()))
                .sorted(Comparator.comparing(Offer::row, BY_START))
                .limit(most)
                .map(offer -> offer.sale(nowMillis))
                .toList();
    }
}
