package io.seckill.server.sale;

import io.seckill.model.Ids;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.server.books.FairStart;
import io.seckill.server.catalog.SoldAs;
import io.seckill.server.catalog.Variant;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sale with what it shows of its product and its campaign. For an order's SKU and name, see {@link #soldAs}. */
public record Listing(
        SaleRow row,
        String sku,
        String name,
        String description,
        Variant variant,
        long listPriceMinor,
        @Nullable CampaignKind campaignKind,
        List<SoldAs> names) {
    private static final SoldAs REHEARSAL = new SoldAs(Long.MAX_VALUE, "rehearsal", "Rehearsal");
    private static final Variant NO_VARIANT = new Variant(Ids.NONE, "", "", List.of());

    static final String SELECT =
            "SELECT s.*, p.available AS in_product, p.sku, p.name, p.description, g.campaign_kind, " + Variant.COLUMNS
                    + ","
                    + " IF(p.currency = s.currency, p.price_minor, s.price_minor) AS list_price_minor"
                    + " FROM sales s JOIN gates g ON g.id = s.gate_id LEFT JOIN products p ON p.id = s.product_id WHERE ";

    /** The condition may go on to order and limit the rows; the sale's table is {@code s}. */
    public static List<Listing> where(Sql sql, String condition, Object... arguments) {
        return sql.list(SELECT + condition, Listing::read, arguments);
    }

    /** Read afresh from MySQL; 404 if there is no such sale. */
    public static Listing load(Sql sql, long saleId) {
        return where(sql, "s.id = ? AND s.phase <> 'deleted'", saleId).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("sale"));
    }

    static Listing read(Row row) {
        SaleRow sale = SaleRow.read(row);
        return sale.productId() == null
                ? new Listing(
                        sale,
                        REHEARSAL.sku(),
                        REHEARSAL.name(),
                        "",
                        NO_VARIANT,
                        sale.priceMinor(),
                        null,
                        List.of(REHEARSAL))
                : new Listing(
                        sale,
                        row.getString("sku"),
                        row.getString("name"),
                        row.getString("description"),
                        Variant.read(row),
                        row.getLong("list_price_minor"),
                        row.constantOrNull("campaign_kind", CampaignKind.class),
                        SoldAs.read(row));
    }

    /** What the product was called when the order was placed. One that is not stored yet has no time, and is the newest. */
    public SoldAs soldAs(OrderRow order) {
        int at = order.createdAt() == 0 ? names.size() - 1 : 0;
        while (names.get(at).until() <= order.createdAt()) {
            at++;
        }
        return names.get(at);
    }

    /** What a captcha and a path are bound to: the sale, or the campaign of which it is a size. */
    public long scope() {
        return campaignKind == CampaignKind.SIZES ? row.gateId() : row.id();
    }

    /** With the units that the ledger had when the row was read. */
    public Sale show(long nowMillis) {
        return show(row.state(nowMillis, row.available()), row.available());
    }

    Sale show(SaleState state, int remaining) {
        FairStart fair = row.fairStart();
        return new Sale(
                Ids.SALE.format(row.id()),
                state,
                row.productId() == null ? null : Ids.PRODUCT.format(row.productId()),
                sku,
                name,
                description,
                variant.pictureUrl(),
                row.currency(),
                row.priceMinor(),
                listPriceMinor,
                row.stock(),
                state == SaleState.ENDED || state == SaleState.DRAWING ? 0 : remaining,
                Instant.ofEpochMilli(row.startsAt()),
                Instant.ofEpochMilli(row.endsAt()),
                row.zone(),
                row.maxQuantity(),
                row.paymentWindowSeconds(),
                row.maxLapsedHolds(),
                row.captcha(),
                row.requiresAddress(),
                campaignKind == null ? null : Ids.CAMPAIGN.format(row.gateId()),
                campaignKind,
                row.option(),
                row.demo(),
                !row.policy().listed(),
                row.allocation(),
                row.waitlistEndsAt() == null ? null : Instant.ofEpochMilli(row.waitlistEndsAt()),
                row.seedHash(),
                row.outsideSource(),
                row.access().unlisted(),
                !row.access().codes().isEmpty(),
                row.access().guestList(),
                row.access().publicAt(),
                row.access().householdLimit(),
                row.productId() == null ? null : Ids.ARTICLE.format(variant.articleId()),
                variant.size(),
                variant.colour(),
                variant.pictureUrls(),
                fair == null ? null : Instant.ofEpochMilli(fair.lobbyOpensAt()),
                fair == null ? null : fair.claimSeconds());
    }
}
