package io.seckill.server.preflight;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.live.Status;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Preflight;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.ShopZone;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import io.seckill.server.stock.Auditor;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a sale is ready to sell. Calls await, and audit its books. */
public final class Preflights {
    private static final int SHOPPERS_PER_UNIT = 10;
    private static final int MAX_EXPECTED = 100_000_000;

    private final Database database;
    private final TermsChecks terms;
    private final ShopChecks shop;
    private final SystemChecks system;

    public Preflights(
            Database database,
            Clock clock,
            ShopZone zone,
            ShopChecks shop,
            Auditor auditor,
            Supplier<Future<Status>> status) {
        this.database = database;
        this.shop = shop;
        terms = new TermsChecks(database, clock, zone);
        system = new SystemChecks(auditor, status);
    }

    public Route route() {
        return Route.get(
                        "/api/admin/sales/{id}/preflight",
                        "Check that a sale is ready to sell; for a size, its whole article")
                .query("expect", int.class, "The shoppers expected; by default " + SHOPPERS_PER_UNIT + " for each unit")
                .answers(200, Preflight.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> of(call.id(Ids.SALE), call.queryLong("expect", 1, MAX_EXPECTED)));
    }

    public Preflight of(long saleId) {
        return of(saleId, null);
    }

    private Preflight of(long saleId, @Nullable Long expectedShoppers) {
        List<Listing> sales = database.call(sql -> withOtherSizes(sql, Listing.load(sql, saleId)));
        long crowd = requireNonNullElse(expectedShoppers, SHOPPERS_PER_UNIT * TermsChecks.units(sales));
        return Preflight.of(
                Ids.SALE.format(saleId),
                Stream.of(terms.of(sales), shop.of(sales, crowd), system.of(sales))
                        .flatMap(List::stream)
                        .toList());
    }

    /** Those that have ended are left out. */
    private static List<Listing> withOtherSizes(Sql sql, Listing sale) {
        return sale.campaignKind() == CampaignKind.SIZES
                ? Listing.where(
                        sql,
                        "s.gate_id = ? AND (s.id = ? OR s.phase IN ('draft', 'live')) ORDER BY s.id",
                        sale.row().gateId(),
                        sale.row().id())
                : List.of(sale);
    }
}
