package io.seckill.server.draw;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.sale.CampaignKind;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Rendered;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The public status of each fair start, in memory, so that a waiting crowd reaches neither Redis nor MySQL. A line is read
 * again while it can move. While MySQL is down, its last status stands.
 */
public final class Lines {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final CharSequence FOR_A_SECOND = HttpHeaders.createOptimized("public, max-age=1");

    /** The offers are those that the node had when it read the status. */
    private record Shown(List<Offer> sizes, LineStatus status, Rendered json) {}

    private final Database database;
    private final Clock clock;
    private final Offers offers;
    private final Job poll;

    /** By {@link Listing#scope}, as is {@link #sizes}. */
    private final Map<Long, Shown> shown = new ConcurrentHashMap<>();

    private Map<Long, List<Offer>> sizes = Map.of();
    private long offersRevision = -1;

    /** The connection is its own, so that no export can hide a turn. */
    public Lines(Database database, Clock clock, Offers offers, Desk desk) {
        this.database = database;
        this.clock = clock;
        this.offers = offers;
        poll = desk.every("lines", POLL, this::poll);
    }

    public void addTo(Routes routes) {
        Route line = Route.get(
                        "/api/sales/{id}/line",
                        "A fair start's status, the same for everyone, from which a page works out its own standing")
                .access(Access.PUBLIC)
                .priority(Priority.ESSENTIAL)
                .aheadOfRouter()
                .answers(200, LineStatus.class)
                .answersEmpty(304)
                .refuses(ErrorCode.NOT_FOUND)
                .direct(this::send);
        line.deferWhen(this::isUnread, _ -> Futures.onCaller(poll.runNow()));
        routes.add(line);
        routes.add(Route.get("/api/admin/sales/{id}/line", "A fair start's status")
                .answers(200, LineStatus.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> read(call.id(Ids.SALE))));
    }

    private boolean isUnread(Call call) {
        Offer offer = offers.find(call.saleId());
        return offer != null && offer.row().isFairStart() && find(offer) == null;
    }

    private @Nullable Shown find(Offer offer) {
        Shown known = shown.get(offer.listing().scope());
        return known != null
                        && known.sizes.stream()
                                .anyMatch(size -> size.row().id() == offer.row().id())
                ? known
                : null;
    }

    private void send(Call call) {
        Offer offer = offers.get(call.saleId());
        if (!offer.row().isFairStart()) {
            throw Refusal.notFound("fair start");
        }
        Shown known = find(offer);
        if (known == null) {
            throw new Refusal(ErrorCode.UNAVAILABLE, "This node has yet to read the line; repeat the request");
        }
        call.header(HttpHeaders.CACHE_CONTROL, FOR_A_SECOND).json(known.json);
    }

    /** Afresh, and also of a draft. */
    private LineStatus read(long saleId) {
        return database.call(sql -> {
            Listing sale = Listing.load(sql, saleId);
            if (!sale.row().isFairStart()) {
                throw Refusal.notFound("fair start");
            }
            List<Long> ids = sale.campaignKind() == CampaignKind.SIZES
                    ? SaleRow.ofGate(sql, sale.row().gateId()).stream()
                            .map(SaleRow::id)
                            .toList()
                    : List.of(saleId);
            return status(ids, SizeLines.read(sql, ids, clock.millis()));
        });
    }

    private void poll() {
        followOffers();
        long nowMillis = clock.millis();
        Map<Long, List<Offer>> due = new HashMap<>(sizes);
        due.entrySet().removeIf(scope -> isSettled(shown.get(scope.getKey()), scope.getValue(), nowMillis));
        if (due.isEmpty()) {
            return;
        }
        List<Long> saleIds =
                due.values().stream().flatMap(own -> ids(own).stream()).toList();
        Map<Long, SizeLine> lines = database.call(sql -> SizeLines.read(sql, saleIds, nowMillis));
        due.forEach((scope, own) -> {
            LineStatus status = status(ids(own), lines);
            Shown last = shown.get(scope);
            shown.put(
                    scope,
                    new Shown(
                            own, status, last != null && last.status.equals(status) ? last.json : Rendered.of(status)));
        });
    }

    private void followOffers() {
        long revision = offers.revision();
        if (revision != offersRevision) {
            offersRevision = revision;
            sizes = offers.all().stream()
                    .filter(offer -> offer.row().isFairStart())
                    .sorted(Comparator.comparingLong(offer -> offer.row().id()))
                    .collect(Collectors.groupingBy(offer -> offer.listing().scope()));
            shown.keySet().retainAll(sizes.keySet());
        }
    }

    private static boolean isSettled(@Nullable Shown last, List<Offer> own, long nowMillis) {
        return last != null
                && last.sizes.equals(own)
                && own.stream()
                        .map(Offer::row)
                        .allMatch(sale -> sale.phase() == Phase.CLOSED || nowMillis < sale.opensAt());
    }

    private static List<Long> ids(List<Offer> own) {
        return own.stream().map(offer -> offer.row().id()).toList();
    }

    private static LineStatus status(List<Long> saleIds, Map<Long, SizeLine> lines) {
        return new LineStatus(
                saleIds.stream().flatMap(id -> Stream.ofNullable(lines.get(id))).toList());
    }
}
