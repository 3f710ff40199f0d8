package io.seckill.server.ledger;

import io.seckill.model.sale.CampaignKind;
import io.seckill.server.books.Eligibility;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of {@code gates}: one sale or one campaign. */
public record GateRow(
        long id,
        int epoch,
        long changeNumber,
        boolean loaded,
        @Nullable CampaignKind campaignKind,
        @Nullable String campaignName,
        @Nullable Integer slotLimit,
        @Nullable Integer campaignLimit) {

    public static GateRow read(Row row) {
        return new GateRow(
                row.getLong("id"),
                row.getInt("epoch"),
                row.getLong("change_number"),
                row.getBoolean("loaded"),
                row.constantOrNull("campaign_kind", CampaignKind.class),
                row.stringOrNull("campaign_name"),
                row.intOrNull("slot_limit"),
                row.intOrNull("campaign_limit"));
    }

    public static Optional<GateRow> find(Sql sql, long id) {
        return sql.first("SELECT * FROM gates WHERE id = ?", GateRow::read, id);
    }

    public Eligibility.Limits limits() {
        return new Eligibility.Limits(slotLimit, campaignLimit, campaignKind == CampaignKind.SIZES);
    }

    public boolean limitsShoppers() {
        return slotLimit != null || campaignLimit != null;
    }
}
