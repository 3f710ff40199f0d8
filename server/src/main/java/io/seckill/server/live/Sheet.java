package io.seckill.server.live;

import static java.util.Objects.requireNonNull;

import io.netty.util.collection.LongObjectHashMap;
import io.seckill.model.ErrorCode;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Route;
import java.util.Collection;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one event loop answered in one second. Only that loop writes it, and it is read only once the loop has put it
 * down. Counting takes no lock, and allocates only for a route's or a sale's first request.
 */
final class Sheet {
    record RouteCounts(Route route, Step step, long[] byOutcome) {}

    record SaleTally(SaleRow sale, Tally tally) {}

    private final Offers offers;
    private final IdentityHashMap<Route, RouteCounts> routes = new IdentityHashMap<>();
    private final LongObjectHashMap<SaleTally> sales = new LongObjectHashMap<>();
    private final Tally ofNoSale = new Tally();
    private long rehearsed;

    Sheet(Offers offers) {
        this.offers = offers;
    }

    @SuppressWarnings("EnumOrdinal")
    void count(Call call, int status, @Nullable ErrorCode code, long nanos) {
        RouteCounts route = routes.get(call.route());
        if (route == null) {
            route = new RouteCounts(call.route(), Step.of(call.route()), new long[Outcome.COUNT]);
            routes.put(call.route(), route);
        }
        Outcome outcome = Outcome.of(route.step, status, code);
        SaleTally sale = route.step == Step.ASIDE ? null : sale(call.saleId());
        boolean ofRehearsal = sale != null && !sale.sale.policy().counted();
        if (ofRehearsal || (call.caller() instanceof Caller.Shopper shopper && shopper.rehearses())) {
            rehearsed++;
            if (ofRehearsal) {
                requireNonNull(sale).tally.count(route.step, outcome, nanos);
            }
            return;
        }
        route.byOutcome[outcome.ordinal()]++;
        if (route.step != Step.ASIDE) {
            (sale == null ? ofNoSale : sale.tally).count(route.step, outcome, nanos);
        }
    }

    /** Null for an id that names no sale, which therefore takes no room. */
    private @Nullable SaleTally sale(long saleId) {
        SaleTally known = sales.get(saleId);
        Offer offer = known == null ? offers.find(saleId) : null;
        if (offer != null) {
            known = new SaleTally(offer.row(), new Tally());
            sales.put(saleId, known);
        }
        return known;
    }

    Collection<RouteCounts> routes() {
        return routes.values();
    }

    Collection<SaleTally> sales() {
        return sales.values();
    }

    Tally ofNoSale() {
        return ofNoSale;
    }

    long rehearsed() {
        return rehearsed;
    }
}
