package io.seckill.server.ledger;

import io.seckill.model.sale.CampaignKind;
import io.seckill.server.platform.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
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

    public static GateRow read(ResultSet row) throws SQLException {
        return new GateRow(
                row.getLong("id"),
                row.getInt("epoch"),
                row.getLong("change_number"),
                row.getBoolean("loaded"),
                Sql.constantOrNull(row, "campaign_kind", CampaignKind.class),
                row.getString("campaign_name"),
                Sql.intOrNull(row, "slot_limit"),
                Sql.intOrNull(row, "campaign_limit"));
    }

    public static Optional<GateRow> find(Sql sql, long id) {
        return sql.first("SELECT * FROM gates WHERE id = ?", GateRow::read, id);
    }

    public boolean limitsShoppers() {
        return slotLimit != null || campaignLimit != null;
    }
}
