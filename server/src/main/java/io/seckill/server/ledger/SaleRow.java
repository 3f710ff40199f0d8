package io.seckill.server.ledger;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.draw.Ranking;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleAccess;
import io.seckill.server.books.BookedSale;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Phase;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of {@code sales}, as it was when read. Times are milliseconds. */
public record SaleRow(
        long id,
        long gateId,
        @Nullable Long productId,
        Phase phase,
        boolean paused,
        long priceMinor,
        String currency,
        long startsAt,
        long endsAt,
        String zone,
        int maxQuantity,
        @Nullable Integer paymentWindowSeconds,
        int maxLapsedHolds,
        CaptchaKind captcha,
        boolean requiresAddress,
        @Nullable String option,
        boolean demo,
        Pipeline pipeline,
        int rehearsalShoppers,
        Policy policy,
        int stock,
        int available,
        int held,
        int paid,
        int returned,
        long version,
        Allocation allocation,
        @Nullable Long waitlistEndsAt,
        @Nullable String seedHash,
        @Nullable String outsideSource,
        long firstPriceMinor,
        SaleAccess access,
        @Nullable FairStart fairStart)
        implements BookedSale {

    public static SaleRow read(Row row) {
        Allocation allocation = row.constant("allocation", Allocation.class);
        Pipeline pipeline = row.constant("pipeline", Pipeline.class);
        int rehearsalShoppers = row.getInt("rehearsal_shoppers");
        String access = row.stringOrNull("access_rules");
        return new SaleRow(
                row.getLong("id"),
                row.getLong("gate_id"),
                row.longOrNull("product_id"),
                row.constant("phase", Phase.class),
                row.getBoolean("paused"),
                row.getLong("price_minor"),
                row.getString("currency"),
                row.getLong("starts_at"),
                row.getLong("ends_at"),
                row.getString("zone"),
                row.getInt("max_quantity"),
                row.intOrNull("payment_window_seconds"),
                row.getInt("max_lapsed_holds"),
                row.constant("captcha", CaptchaKind.class),
                row.getBoolean("requires_address"),
                row.stringOrNull("option_name"),
                row.getBoolean("demo"),
                pipeline,
                rehearsalShoppers,
                Policy.of(row.getLong("id"), rehearsalShoppers, pipeline),
                row.getInt("stock"),
                row.getInt("available"),
                row.getInt("held"),
                row.getInt("paid"),
                row.getInt("returned"),
                row.getLong("version"),
                allocation,
                row.longOrNull("waitlist_ends_at"),
                allocation != Allocation.FIRST_COME ? Ranking.hash(row.getString("seed")) : null,
                row.stringOrNull("outside_source"),
                requireNonNullElse(row.longOrNull("first_price_minor"), row.getLong("price_minor")),
                access == null ? SaleAccess.OPEN : Json.read(access, SaleAccess.class),
                allocation == Allocation.FAIR_START
                        ? new FairStart(
                                row.getLong("lobby_opens_at"),
                                row.getInt("claim_seconds"),
                                row.constant("start_stage", FairStart.Stage.class))
                        : null);
    }

    public static Optional<SaleRow> find(Sql sql, long id) {
        return sql.first("SELECT * FROM sales WHERE id = ? AND phase <> 'deleted'", SaleRow::read, id);
    }

    /** A gate's sales, drafts included. */
    public static List<SaleRow> ofGate(Sql sql, long gateId) {
        return sql.list(
                "SELECT * FROM sales WHERE gate_id = ? AND phase <> 'deleted' ORDER BY starts_at, id",
                SaleRow::read,
                gateId);
    }

    /** Whether its gate may hold purchases that the ledger lacks. */
    public boolean sellsThroughGate() {
        return policy.gated() && (phase == Phase.LIVE || phase == Phase.CLOSING);
    }
}
