package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Ids;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleCopy;
import io.seckill.server.books.Phase;
import io.seckill.server.catalog.Fields;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for a sale's terms, and how the terms are kept in its row. */
public final class Terms {
    private static final Duration OLDEST_START = Duration.ofMinutes(5);
    private static final Duration DRAW_WAITLIST = Duration.ofDays(7);
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();
    private static final String COLUMNS =
            "product_id = ?, currency = ?, price_minor = ?, starts_at = ?, ends_at = ?, zone = ?, max_quantity = ?,"
                    + " payment_window_seconds = ?, max_lapsed_holds = ?, captcha = ?, requires_address = ?, option_name = ?, demo = ?,"
                    + " allocation = ?, waitlist_ends_at = ?, outside_source = ?";

    private Terms() {}

    static NewSale of(SaleRow sale, GateRow gate) {
        return new NewSale(
                sale.productId() == null ? "" : Ids.PRODUCT.format(sale.productId()),
                sale.priceMinor(),
                sale.stock(),
                Instant.ofEpochMilli(sale.startsAt()),
                Instant.ofEpochMilli(sale.endsAt()),
                sale.zone(),
                sale.maxQuantity(),
                sale.paymentWindowSeconds(),
                sale.maxLapsedHolds(),
                sale.captcha(),
                sale.requiresAddress(),
                gate.campaignKind() == null ? null : Ids.CAMPAIGN.format(gate.id()),
                sale.option(),
                sale.phase() == Phase.DRAFT,
                sale.demo(),
                sale.allocation(),
                sale.waitlistEndsAt() != null,
                // Left out where it is the default, so that it follows an edit of endsAt.
                sale.waitlistEndsAt() == null
                                || sale.waitlistEndsAt() == usualWaitlistEnd(sale.allocation(), sale.endsAt())
                        ? null
                        : Instant.ofEpochMilli(sale.waitlistEndsAt()),
                sale.outsideSource(),
                sale.currency());
    }

    private static long usualWaitlistEnd(Allocation allocation, long endsAtMillis) {
        return endsAtMillis + (allocation == Allocation.DRAW ? DRAW_WAITLIST.toMillis() : 0);
    }

    private static @Nullable Long waitlistEnd(NewSale terms) {
        if (!terms.waitlist() && terms.allocation() != Allocation.DRAW) {
            return null;
        }
        return terms.waitlistEndsAt() != null
                ? terms.waitlistEndsAt().toEpochMilli()
                : usualWaitlistEnd(terms.allocation(), terms.endsAt().toEpochMilli());
    }

    /** A draw's default differs from the one that the record can state, so it is told from the request's own JSON. */
    static NewSale withDrawDefaults(NewSale terms, JsonNode given) {
        return terms.allocation() == Allocation.DRAW && !given.has("paymentWindowSeconds")
                ? terms.withPaymentWindow(NewSale.DRAW_WINDOW_SECONDS)
                : terms;
    }

    /** The edited terms, with a price that keeps its currency unless the request's own JSON gives the price anew. */
    static NewSale keepingCurrency(NewSale present, NewSale edited, JsonNode given) {
        String kept = requireNonNull(present.currency());
        boolean repriced = given.hasNonNull("priceMinor");
        if (!given.hasNonNull("currency") || kept.equalsIgnoreCase(edited.currency())) {
            boolean forOtherProduct = repriced
                    && !given.hasNonNull("currency")
                    && !edited.productId().equals(present.productId());
            return edited.withCurrency(forOtherProduct ? null : kept);
        }
        if (!present.draft()) {
            throw Refusal.badField("currency", "cannot change once stock is frozen");
        }
        if (!repriced) {
            throw Refusal.badField(
                    "priceMinor", "must be given with a new currency, since the present price is in " + kept);
        }
        return edited;
    }

    /** A draft of the same terms at other times. A size's copy stands alone, since sizes share their times. */
    static NewSale copy(NewSale terms, SaleCopy when) {
        Instant startsAt = requireNonNullElse(when.startsAt(), terms.startsAt());
        Instant endsAt =
                requireNonNullElse(when.endsAt(), startsAt.plus(Duration.between(terms.startsAt(), terms.endsAt())));
        return new NewSale(
                terms.productId(),
                terms.priceMinor(),
                Math.max(1, terms.stock()),
                startsAt,
                endsAt,
                terms.zone(),
                terms.maxQuantity(),
                terms.paymentWindowSeconds(),
                terms.maxLapsedHolds(),
                terms.captcha(),
                terms.requiresAddress(),
                terms.option() == null ? terms.campaignId() : null,
                null,
                true,
                false,
                terms.allocation(),
                terms.waitlist(),
                terms.waitlistEndsAt() == null
                        ? null
                        : endsAt.plus(Duration.between(terms.endsAt(), terms.waitlistEndsAt())),
                terms.outsideSource(),
                terms.currency());
    }

    /** {@code prefix} says where in the request the terms stand. */
    static void check(NewSale terms, GateRow gate, long nowMillis, String prefix) {
        if (!terms.endsAt().isAfter(terms.startsAt())) {
            throw Refusal.badField(prefix + "endsAt", "must be after startsAt");
        }
        if (!ZONES.contains(terms.zone())) {
            throw Refusal.badField(prefix + "zone", "must be an IANA zone, such as Asia/Shanghai");
        }
        if ((gate.campaignKind() == CampaignKind.SIZES) != (terms.option() != null)) {
            throw Refusal.badField(prefix + "option", "is needed in a campaign of sizes, and only there");
        }
        boolean draw = terms.allocation() == Allocation.DRAW;
        if (terms.outsideSource() != null && !draw) {
            throw Refusal.badField(prefix + "outsideSource", "is only for a draw");
        }
        if (terms.waitlistEndsAt() != null && !draw && !terms.waitlist()) {
            throw Refusal.badField(prefix + "waitlistEndsAt", "needs waitlist to be true");
        }
        if (terms.waitlistEndsAt() != null
                && terms.waitlistEndsAt().isBefore(terms.endsAt().plusMillis(draw ? 1 : 0))) {
            throw Refusal.badField(
                    prefix + "waitlistEndsAt", draw ? "must be after endsAt" : "must not be before endsAt");
        }
        if (!terms.draft()) {
            checkSchedulable(terms, nowMillis, prefix);
        }
    }

    static void checkSchedulable(NewSale terms, long nowMillis, String prefix) {
        if (terms.startsAt().toEpochMilli() < nowMillis - OLDEST_START.toMillis()) {
            throw Refusal.badField(
                    prefix + "startsAt", "is more than " + OLDEST_START.toMinutes() + " minutes in the past");
        }
        if (terms.endsAt().toEpochMilli() <= nowMillis) {
            throw Refusal.badField(prefix + "endsAt", "is in the past");
        }
    }

    /** Locks the product, and gives the currency of the sale's price. Only a draft's may differ from the product's. */
    static String checkProduct(Sql sql, NewSale terms, boolean draft, String prefix) {
        String products = sql.first(
                        "SELECT currency FROM products WHERE id = ? AND NOT archived FOR UPDATE",
                        row -> row.getString(1),
                        Ids.PRODUCT.parse(terms.productId()))
                .orElseThrow(() -> Refusal.badField(prefix + "productId", "names no product, or one that is archived"));
        String currency = terms.currency() == null
                ? products
                : Fields.currency(prefix + "currency", terms.currency()).getCurrencyCode();
        if (!draft && !currency.equals(products)) {
            throw Refusal.badField(
                    prefix + "priceMinor",
                    "is in " + currency + ", but the product is priced in " + products
                            + ". Give the price anew, with the currency " + products);
        }
        return currency;
    }

    /** Adds the sale's row as a draft with no units. */
    public static void insert(
            Sql sql,
            long saleId,
            long gateId,
            NewSale terms,
            String currency,
            Pipeline pipeline,
            int rehearsalShoppers) {
        byte[] seed = new byte[32];
        RANDOM.nextBytes(seed);
        sql.update(
                "INSERT INTO sales SET " + COLUMNS
                        + ", seed = ?, id = ?, gate_id = ?, pipeline = ?, rehearsal_shoppers = ?, phase = 'draft', stock = 0, available = 0",
                values(terms, currency, HexFormat.of().formatHex(seed), saleId, gateId, pipeline, rehearsalShoppers));
    }

    static void update(Sql sql, long saleId, NewSale terms, String currency) {
        sql.update("UPDATE sales SET " + COLUMNS + " WHERE id = ?", values(terms, currency, saleId));
    }

    private static @Nullable Object[] values(NewSale terms, String currency, Object... more) {
        long productId = Ids.PRODUCT.parse(terms.productId());
        List<@Nullable Object> values = new ArrayList<>(Arrays.<@Nullable Object>asList(
                productId == Ids.NONE ? null : productId,
                currency,
                terms.priceMinor(),
                terms.startsAt().toEpochMilli(),
                terms.endsAt().toEpochMilli(),
                terms.zone(),
                terms.maxQuantity(),
                terms.paymentWindowSeconds(),
                terms.maxLapsedHolds(),
                terms.captcha(),
                terms.requiresAddress(),
                terms.option(),
                terms.demo(),
                terms.allocation(),
                waitlistEnd(terms),
                terms.outsideSource()));
        Collections.addAll(values, more);
        return values.toArray();
    }
}
