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
import io.seckill.model.sale.SaleCopy;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Campaigns: sales behind one gate, so that one script call can hold a shopper to a limit across them. Calls await. */
public record Campaigns(Ledger ledger, Controls controls) {

    void create(long id, NewCampaign campaign) {
        ledger.transaction(books -> add(books, id, campaign)).stream()
                .filter(sale -> sale.phase() == Phase.LIVE)
                .min(Comparator.comparingLong(SaleRow::opensAt))
                .ifPresent(controls::preloadIfDue);
    }

    /** Drafts of all its sales, moved so that the first starts when it is told to. */
    void copy(long id, long copyId, SaleCopy when) {
        ledger.transaction(books -> {
            Sql sql = books.sql();
            GateRow gate = GateRow.find(sql, id)
                    .filter(found -> found.campaignKind() != null)
                    .orElseThrow(() -> Refusal.notFound("campaign"));
            boolean sizes = gate.campaignKind() == CampaignKind.SIZES;
            if (!sizes && when.endsAt() != null) {
                throw Refusal.badField("endsAt", "is only for sizes; the sales of time slots keep their lengths");
            }
            List<SaleRow> originals = SaleRow.ofGate(sql, id);
            List<SaleRow> copies = add(
                    books,
                    copyId,
                    new NewCampaign(
                            requireNonNull(gate.campaignName()),
                            requireNonNull(gate.campaignKind()),
                            gate.slotLimit(),
                            gate.campaignLimit(),
                            originals.isEmpty()
                                    ? List.of()
                                    : sizes ? copiedSizes(originals, gate, when) : copiedSlots(originals, gate, when)));
            Guests.copy(sql, id, copyId);
            for (int i = 0; i < copies.size(); i++) {
                Guests.copy(sql, originals.get(i).id(), copies.get(i).id());
            }
            return copies;
        });
    }

    /** A size that was ended early has times of its own, so all take those of the one that ran longest. */
    private static List<NewSale> copiedSizes(List<SaleRow> sizes, GateRow gate, SaleCopy when) {
        NewSale shared =
                Terms.copy(Terms.of(Collections.max(sizes, Comparator.comparingLong(SaleRow::endsAt)), gate), when);
        return sizes.stream()
                .map(size -> Terms.sharing(Terms.copy(Terms.of(size, gate), when), shared)
                        .placed(null, size.option()))
                .toList();
    }

    private static List<NewSale> copiedSlots(List<SaleRow> sales, GateRow gate, SaleCopy when) {
        long delay = when.startsAt() == null
                ? 0
                : when.startsAt().toEpochMilli() - sales.getFirst().startsAt();
        return sales.stream()
                .map(sale -> Terms.copy(
                                Terms.of(sale, gate), new SaleCopy(Instant.ofEpochMilli(sale.startsAt() + delay), null))
                        .placed(null, null))
                .toList();
    }

    private static List<SaleRow> add(Books books, long id, NewCampaign campaign) {
        Integer limit = campaign.campaignLimit() != null || campaign.kind() != CampaignKind.SIZES
                ? campaign.campaignLimit()
                : Integer.valueOf(campaign.sales().stream()
                        .mapToInt(NewSale::maxQuantity)
                        .max()
                        .orElse(1));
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
        return sale.phase() == Phase.CLOSING || (sale.phase() == Phase.LIVE && sale.opensAt() <= nowMillis + 1000);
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
                        prefix + "startsAt",
                        "must be that of the other sizes, as must endsAt, zone, captcha, access and any fair start");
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
                && size.captcha() == terms.captcha()
                && size.access().equals(terms.access())
                && LobbyTerms.areShared(size, terms);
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
