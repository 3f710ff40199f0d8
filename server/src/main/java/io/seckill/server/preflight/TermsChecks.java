package io.seckill.server.preflight;

import io.seckill.model.Ids;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Finding.Code;
import io.seckill.model.sale.SaleAccess;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.ShopZone;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Guests;
import io.seckill.server.sale.Listing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What may be a slip in a sale's own terms. The sales are one, or the sizes of an article. */
record TermsChecks(Database database, Clock clock, ShopZone zone) {
    /** A missing digit leaves a tenth, and few real discounts go under a fifth. */
    private static final int FAR_BELOW = 5;

    /** Midnight itself is a usual time for a drop. */
    private static final LocalTime NIGHT_FROM = LocalTime.of(1, 0);

    private static final LocalTime NIGHT_UNTIL = LocalTime.of(6, 0);

    /** Time for a person to notice the lobby, sign in and pass the captcha. */
    private static final int SHORTEST_LOBBY_SECONDS = 120;

    /** Time for a person to hear of their turn and come back to the page. */
    private static final int SHORTEST_CLAIM_SECONDS = 30;

    List<Finding> of(List<Listing> sales) {
        List<Finding> findings = new ArrayList<>(List.of(stock(sales)));
        twice(sales).ifPresent(findings::add);
        Collections.addAll(findings, price(sales), picture(sales), start(sales), access(sales.getFirst()));
        fairStart(sales.getFirst().row()).ifPresent(findings::add);
        return findings;
    }

    static long units(List<Listing> sales) {
        return sales.stream().mapToLong(sale -> sale.row().stock()).sum();
    }

    private static Finding stock(List<Listing> sales) {
        List<Listing> drafts =
                sales.stream().filter(sale -> sale.row().phase() == Phase.DRAFT).toList();
        return drafts.isEmpty()
                ? Code.STOCK_FROZEN.found("%s units are set aside", units(sales))
                : Code.DRAFT.found("It is a draft; scheduling it freezes %s units", units(drafts));
    }

    private Optional<Finding> twice(List<Listing> sales) {
        return database
                .list(
                        "SELECT p.sku, other.id FROM sales s JOIN sales other ON other.product_id = s.product_id"
                                + " AND other.starts_at = s.starts_at AND other.id <> s.id AND other.phase IN ('draft', 'live')"
                                + " JOIN products p ON p.id = s.product_id WHERE s.id IN "
                                + Sql.in(sales.stream()
                                        .map(sale -> sale.row().id())
                                        .toList()) + " LIMIT 1",
                        row -> Code.PRODUCT_TWICE.found(
                                "%s is also in %s, which starts at the same time",
                                row.getString(1), Ids.SALE.format(row.getLong(2))))
                .stream()
                .findFirst();
    }

    private static Finding price(List<Listing> sales) {
        Listing cheapest = Collections.min(
                sales,
                Comparator.comparingDouble(
                        sale -> (double) sale.row().priceMinor() / Math.max(1, sale.listPriceMinor())));
        long price = cheapest.row().priceMinor();
        if (price == 0) {
            return Code.PRICE_ZERO.found("%s costs nothing", cheapest.sku());
        }
        return price * FAR_BELOW < cheapest.listPriceMinor()
                ? Code.PRICE_FAR_BELOW.found(
                        "%s costs %s minor units, under a fifth of its usual %s",
                        cheapest.sku(), price, cheapest.listPriceMinor())
                : Code.PRICE_USUAL.found("It costs %s minor units, and usually %s", price, cheapest.listPriceMinor());
    }

    private static Finding picture(List<Listing> sales) {
        return sales.stream()
                .filter(sale -> sale.variant().pictureUrl() == null)
                .findFirst()
                .map(sale -> Code.NO_PICTURE.found("%s has no picture", sale.name()))
                .orElseGet(() -> Code.PICTURED.found("Shoppers see a picture"));
    }

    private Finding start(List<Listing> sales) {
        if (sales.stream().anyMatch(sale -> sale.row().paused())) {
            return Code.PAUSED.found("It is paused");
        }
        SaleRow sale = sales.getFirst().row();
        ZoneId shop = zone.get();
        LocalTime time =
                LocalTime.ofInstant(Instant.ofEpochMilli(sale.startsAt()), shop).truncatedTo(ChronoUnit.MINUTES);
        boolean odd = sale.startsAt() > clock.millis() && !time.isBefore(NIGHT_FROM) && time.isBefore(NIGHT_UNTIL);
        return odd
                ? Code.ODD_HOUR.found("It starts at night: at %s in the shop's zone, %s", time, shop)
                : Code.USUAL_HOUR.found("Its start is at %s in the shop's zone, %s", time, shop);
    }

    private static Optional<Finding> fairStart(SaleRow sale) {
        return Optional.ofNullable(sale.fairStart()).map(terms -> {
            long lobbySeconds =
                    Duration.ofMillis(sale.startsAt() - terms.lobbyOpensAt()).toSeconds();
            if (lobbySeconds < SHORTEST_LOBBY_SECONDS) {
                return Code.LOBBY_TOO_SHORT.found("The lobby is open for only %s s", lobbySeconds);
            }
            return terms.claimSeconds() < SHORTEST_CLAIM_SECONDS
                    ? Code.CLAIM_TOO_SHORT.found("A turn must be claimed within only %s s", terms.claimSeconds())
                    : Code.FAIR_START.found(
                            "The lobby is open for %s s, and a turn must be claimed within %s s",
                            lobbySeconds, terms.claimSeconds());
        });
    }

    private Finding access(Listing sale) {
        SaleAccess access = sale.row().access();
        if (!access.restricts()) {
            return Code.OPEN_TO_ALL.found("Anyone may enter");
        }
        int guests = access.guestList() ? database.call(sql -> Guests.count(sql, sale.scope())) : 0;
        return guests == 0 && access.codes().isEmpty()
                ? Code.NO_GUESTS.found("It is for guests, and its guest list is empty")
                : Code.RESTRICTED.found(
                        "It has %s access codes and %s guests", access.codes().size(), guests);
    }
}
