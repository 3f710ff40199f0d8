package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Campaigns: sales behind one gate, so that one script call can hold a shopper to a limit across them. Calls await. */
public record Campaigns(Ledger ledger, Controls controls) {

    void create(long id, NewCampaign campaign) {
        Integer limit = campaign.campaignLimit() != null || campaign.kind() != CampaignKind.SIZES
                ? campaign.campaignLimit()
                : Integer.valueOf(campaign.sales().stream()
                        .mapToInt(NewSale::maxQuantity)
                        .max()
                        .orElse(1));
        List<SaleRow> sales = ledger.transaction(books -> {
            books.sql()
                    .update(
                            "INSERT INTO gates (id, campaign_kind, campaign_name, slot_limit, campaign_limit) VALUES (?, ?, ?, ?, ?)",
                            id,
                            campaign.kind(),
                            campaign.name(),
                            campaign.slotLimit(),
                            limit);
            GateRow gate = lock(books, id).orElseThrow();
            List<SaleRow> added = new ArrayList<>();
            for (NewSale terms : campaign.sales()) {
                String prefix = "sales[" + added.size() + "].";
                if (terms.campaignId() != null) {
                    throw Refusal.badField(prefix + "campaignId", "must be left out");
                }
                added.add(Planner.add(books, Ids.next(), gate, terms, prefix));
            }
            return added;
        });
        sales.stream()
                .filter(sale -> sale.phase() == Phase.LIVE)
                .min(Comparator.comparingLong(SaleRow::startsAt))
                .ifPresent(controls::preloadIfDue);
    }

    void edit(long id, UnaryOperator<CampaignEdit> edit) {
        ledger.transaction(books -> {
            GateRow gate = lock(books, id).orElseThrow(() -> Refusal.notFound("campaign"));
            CampaignEdit next = edit.apply(
                    new CampaignEdit(requireNonNull(gate.campaignName()), gate.slotLimit(), gate.campaignLimit()));
            if (gate.campaignKind() == CampaignKind.SIZES && next.campaignLimit() == null) {
                throw Refusal.badField("campaignLimit", "is needed in a campaign of sizes");
            }
            // The ledger would reject purchases that the gate had just accepted under the wider limit.
            if ((tightens(gate.slotLimit(), next.slotLimit()) || tightens(gate.campaignLimit(), next.campaignLimit()))
                    && SaleRow.ofGate(books.sql(), id).stream().anyMatch(sale -> isSelling(sale, books.nowMillis()))) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "A limit cannot be lowered while one of the campaign's sales is running");
            }
            books.sql()
                    .update(
                            "UPDATE gates SET campaign_name = ?, slot_limit = ?, campaign_limit = ? WHERE id = ?",
                            next.name(),
                            next.slotLimit(),
                            next.campaignLimit(),
                            id);
            books.publishCampaign(id);
            return gate;
        });
        controls.keeper().confirm(id);
    }

    private static boolean isSelling(SaleRow sale, long nowMillis) {
        return sale.phase() == Phase.CLOSING || (sale.phase() == Phase.LIVE && sale.startsAt() <= nowMillis + 1000);
    }

    private static boolean tightens(@Nullable Integer before, @Nullable Integer after) {
        return after != null && (before == null || after < before);
    }

    static Optional<GateRow> lock(Books books, long id) {
        books.lock(List.of(id), List.of());
        return books.findGate(id).filter(gate -> gate.campaignKind() != null);
    }

    static void checkNewcomer(Sql sql, GateRow gate, NewSale terms, String prefix) {
        List<SaleRow> others = SaleRow.ofGate(sql, gate.id());
        if (others.size() >= NewCampaign.MAX_SALES) {
            throw Refusal.badField(
                    prefix + "campaignId", "names a campaign that has " + NewCampaign.MAX_SALES + " sales already");
        }
        if (gate.campaignKind() == CampaignKind.SIZES) {
            checkOption(others, terms, prefix);
            if (others.stream()
                    .anyMatch(size ->
                            (size.phase() == Phase.DRAFT || size.phase() == Phase.LIVE) && !sharesTerms(size, terms))) {
                throw Refusal.badField(
                        prefix + "startsAt", "must be that of the other sizes, as must endsAt, zone and captcha");
            }
        }
    }

    static void checkOption(List<SaleRow> others, NewSale terms, String prefix) {
        if (others.stream().anyMatch(size -> Objects.equals(size.option(), terms.option()))) {
            throw Refusal.badField(prefix + "option", "is taken by another size");
        }
    }

    static boolean sharesTerms(SaleRow size, NewSale terms) {
        return size.startsAt() == terms.startsAt().toEpochMilli()
                && size.endsAt() == terms.endsAt().toEpochMilli()
                && size.zone().equals(terms.zone())
                && size.captcha() == terms.captcha();
    }

    static Campaign show(GateRow gate, List<Sale> sales) {
        return new Campaign(
                Ids.CAMPAIGN.format(gate.id()),
                requireNonNull(gate.campaignName()),
                requireNonNull(gate.campaignKind()),
                gate.slotLimit(),
                gate.campaignLimit(),
                sales);
    }
}
