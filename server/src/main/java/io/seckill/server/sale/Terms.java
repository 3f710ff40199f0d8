package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.product.Product;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleAccess;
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
    /** A rehearsal's, which passes as a field and names no product. */
    private static final String NO_PRODUCT = "none";

    private static final Duration OLDEST_START = Duration.ofMinutes(5);
    private static final Duration DRAW_WAITLIST = Duration.ofDays(7);
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();
    private static final String COLUMNS =
            "product_id = ?, currency = ?, price_minor = ?, starts_at = ?, ends_at = ?, zone = ?, max_quantity = ?,"
                    + " payment_window_seconds = ?, max_lapsed_holds = ?, captcha = ?, requires_address = ?, option_name = ?, demo = ?,"
                    + " allocation = ?, waitlist_ends_at = ?, outside_source = ?, access_rules = ?, lobby_opens_at = ?, claim_seconds = ?";

    private Terms() {}

    static NewSale of(SaleRow sale, GateRow gate) {
        return new NewSale(
                sale.productId() == null ? NO_PRODUCT : Ids.PRODUCT.format(sale.productId()),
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
                gate.campaignKind() == CampaignKind.SIZES ? sale.option() : null,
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
                sale.currency(),
                sale.access(),
                LobbyTerms.statedOpening(sale),
                LobbyTerms.statedClaimSeconds(sale));
    }

    private static long usualWaitlistEnd(Allocation allocation, long endsAtMillis) {
        return endsAtMillis + (allocation == Allocation.DRAW ? DRAW_WAITLIST.toMillis() : 0);
    }

    private static @Nullable Long waitlistEnd(NewSale terms) {
        if (!terms.waitlist() && terms.allocation() == Allocation.FIRST_COME) {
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

    /** A draft of the same terms at other times. A sale that was ended before its start has no length left, and gets an hour. */
    static NewSale copy(NewSale terms, SaleCopy when) {
        Instant startsAt = requireNonNullElse(when.startsAt(), terms.startsAt());
        Duration length = Duration.between(terms.startsAt(), terms.endsAt());
        Instant endsAt =
                requireNonNullElse(when.endsAt(), startsAt.plus(length.isPositive() ? length : Duration.ofHours(1)));
        SaleAccess access = terms.access().later(Duration.between(terms.startsAt(), startsAt));
        return moved(terms, terms, startsAt, endsAt, access, true);
    }

    /** A size's terms, with what sizes share taken from another's. */
    static NewSale sharing(NewSale terms, NewSale other) {
        return moved(terms, other, other.startsAt(), other.endsAt(), other.access(), false);
    }

    /** The waitlist stays open for as long after the end as it did. */
    private static NewSale moved(
            NewSale terms, NewSale shared, Instant startsAt, Instant endsAt, SaleAccess access, boolean asCopy) {
        Instant listEnd = terms.waitlistEndsAt();
        Instant lobby = shared.lobbyOpensAt();
        boolean fair = LobbyTerms.isFairStart(terms) || LobbyTerms.isFairStart(shared);
        return new NewSale(
                terms.productId(),
                terms.priceMinor(),
                asCopy ? Math.max(1, terms.stock()) : terms.stock(),
                startsAt,
                endsAt,
                shared.zone(),
                terms.maxQuantity(),
                terms.paymentWindowSeconds(),
                terms.maxLapsedHolds(),
                shared.captcha(),
                terms.requiresAddress(),
                terms.campaignId(),
                terms.option(),
                terms.draft() || asCopy,
                terms.demo() && !asCopy,
                fair ? shared.allocation() : terms.allocation(),
                terms.waitlist(),
                listEnd == null || !listEnd.isAfter(terms.endsAt())
                        ? null
                        : endsAt.plus(Duration.between(terms.endsAt(), listEnd)),
                fair ? null : terms.outsideSource(),
                terms.currency(),
                access,
                lobby == null ? null : startsAt.minus(Duration.between(lobby, shared.startsAt())),
                shared.claimSeconds());
    }

    /** {@code prefix} says where in the request the terms stand. */
    static void check(NewSale terms, GateRow gate, long nowMillis, String prefix) {
        checkConsistent(terms, gate, prefix);
        if (!terms.draft()) {
            checkSchedulable(terms, nowMillis, prefix);
        }
    }

    static void checkConsistent(NewSale terms, GateRow gate, String prefix) {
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
        if (terms.waitlistEndsAt() != null && terms.allocation() == Allocation.FIRST_COME && !terms.waitlist()) {
            throw Refusal.badField(prefix + "waitlistEndsAt", "needs waitlist to be true");
        }
        if (terms.waitlistEndsAt() != null
                && terms.waitlistEndsAt().isBefore(terms.endsAt().plusMillis(draw ? 1 : 0))) {
            throw Refusal.badField(
                    prefix + "waitlistEndsAt", draw ? "must be after endsAt" : "must not be before endsAt");
        }
        LobbyTerms.check(terms, prefix);
        checkAccess(terms, prefix + "access.");
    }

    private static void checkAccess(NewSale terms, String prefix) {
        SaleAccess access = terms.access();
        for (int i = 0; i < access.codes().size(); i++) {
            int length = access.codes().get(i).strip().length();
            if (length < SaleAccess.MIN_CODE_LENGTH || length > SaleAccess.MAX_CODE_LENGTH) {
                throw Refusal.badField(
                        prefix + "codes[" + i + "]",
                        "must have " + SaleAccess.MIN_CODE_LENGTH + " to " + SaleAccess.MAX_CODE_LENGTH
                                + " characters");
            }
        }
        if (access.householdLimit() != null && access.householdLimit() < terms.maxQuantity()) {
            throw Refusal.badField(prefix + "householdLimit", "must not be below maxQuantity");
        }
        if (access.publicAt() != null && !access.restricts()) {
            throw Refusal.badField(prefix + "publicAt", "needs codes or guestList");
        }
        if (access.publicAt() != null && !access.publicAt().isAfter(terms.startsAt())) {
            throw Refusal.badField(prefix + "publicAt", "must be after startsAt");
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

    /** With the product's size and colour as the option unless one is given, so that orders name them. */
    static NewSale named(Sql sql, NewSale terms) {
        return terms.option() != null
                ? terms
                : sql.first(
                                "SELECT size, colour FROM products WHERE id = ?",
                                row -> Product.option(row.getString(1), row.getString(2)),
                                Ids.PRODUCT.parse(terms.productId()))
                        .filter(option -> !option.isEmpty())
                        .map(option -> terms.placed(terms.campaignId(), option))
                        .orElse(terms);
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
                values(
                        named(sql, terms),
                        currency,
                        HexFormat.of().formatHex(seed),
                        saleId,
                        gateId,
                        pipeline,
                        rehearsalShoppers));
    }

    static void update(Sql sql, long saleId, NewSale terms, String currency) {
        sql.update("UPDATE sales SET " + COLUMNS + " WHERE id = ?", values(named(sql, terms), currency, saleId));
    }

    private static @Nullable String stored(SaleAccess access) {
        return access.equals(SaleAccess.OPEN) ? null : Json.text(access);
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
                terms.outsideSource(),
                stored(terms.access()),
                LobbyTerms.opensAt(terms),
                LobbyTerms.claimSeconds(terms)));
        Collections.addAll(values, more);
        return values.toArray();
    }
}
