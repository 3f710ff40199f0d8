package io.seckill.server.sale;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleCopy;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import java.util.List;

/** A sale's life before it starts: creating, copying, scheduling and deleting it. Calls await. */
public record Planner(Ledger ledger, Controls controls) {

    void create(long saleId, NewSale terms) {
        controls.preloadIfDue(ledger.transaction(books -> add(books, saleId, terms)));
    }

    private static SaleRow add(Books books, long saleId, NewSale terms) {
        GateRow gate = terms.campaignId() == null
                ? newGate(books, saleId)
                : Campaigns.lock(books, Ids.CAMPAIGN.parse(terms.campaignId()))
                        .orElseThrow(() -> Refusal.badField("campaignId", "names no campaign"));
        return add(books, saleId, gate, terms, "");
    }

    /** The gate of a sale that is in no campaign has the sale's id. */
    public static GateRow newGate(Books books, long id) {
        books.sql().update("INSERT INTO gates (id) VALUES (?)", id);
        books.lock(List.of(id), List.of());
        return books.findGate(id).orElseThrow();
    }

    static SaleRow add(Books books, long saleId, GateRow gate, NewSale given, String prefix) {
        NewSale terms = LobbyTerms.ofNewSale(
                books, gate, gate.campaignKind() == CampaignKind.SIZES ? Terms.named(books.sql(), given) : given);
        Terms.check(terms, gate, books.nowMillis(), prefix);
        if (gate.campaignKind() != null) {
            Campaigns.checkNewcomer(books.sql(), gate, terms, prefix);
        }
        Terms.insert(
                books.sql(),
                saleId,
                gate.id(),
                terms,
                Terms.checkProduct(books.sql(), terms, terms.draft(), prefix),
                Pipeline.BATCHED,
                0);
        return terms.draft() ? plan(books, saleId, terms.stock()) : goLive(books, saleId, terms.stock());
    }

    static SaleRow plan(Books books, long saleId, int stock) {
        books.sql().update("UPDATE sales SET stock = ?, available = ? WHERE id = ?", stock, stock, saleId);
        return books.publish(saleId);
    }

    /** Turns a draft into a scheduled sale, freezing its units and noting what they are sold as. */
    public static SaleRow goLive(Books books, long saleId, int stock) {
        books.sql()
                .update(
                        "UPDATE sales s LEFT JOIN products p ON p.id = s.product_id SET s.phase = 'live', s.stock = 0, s.available = 0,"
                                + " s.sold_sku = p.sku, s.sold_name = p.name WHERE s.id = ?",
                        saleId);
        SaleRow sale = books.publish(saleId);
        books.stock(sale, stock, null);
        return sale;
    }

    /** Schedules those of the sales that are drafts: all of them, or none. */
    void schedule(List<Long> saleIds) {
        ledger.transaction(books -> {
                    books.lockSales(saleIds);
                    return saleIds.stream()
                            .map(saleId ->
                                    schedule(books, books.find(saleId).orElseThrow(() -> Refusal.notFound("sale"))))
                            .toList();
                })
                .forEach(controls::preloadIfDue);
    }

    private static SaleRow schedule(Books books, SaleRow sale) {
        if (sale.phase() != Phase.DRAFT) {
            return sale;
        }
        NewSale terms = Terms.of(sale, books.gate(sale));
        Terms.checkSchedulable(terms, books.nowMillis(), "");
        Terms.update(books.sql(), sale.id(), terms, Terms.checkProduct(books.sql(), terms, false, ""));
        return goLive(books, sale.id(), sale.stock());
    }

    /** A size's copy stands alone, since sizes share their times. */
    void copy(long saleId, long copyId, SaleCopy when) {
        ledger.onSale(saleId, (books, sale) -> {
            if (!sale.policy().listed()) {
                throw new Refusal(ErrorCode.WRONG_STATE, "A rehearsal cannot be copied");
            }
            NewSale terms = Terms.copy(Terms.of(sale, books.gate(sale)), when);
            Guests.copy(books.sql(), Listing.load(books.sql(), saleId).scope(), copyId);
            return add(books, copyId, terms.option() == null ? terms : terms.placed(null, null));
        });
    }

    void deleteDraft(long saleId) {
        ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() != Phase.DRAFT) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE, "Only a draft can be deleted; a scheduled sale is ended instead");
            }
            books.sql().update("UPDATE sales SET phase = 'deleted', stock = 0, available = 0 WHERE id = ?", saleId);
            Guests.replace(books.sql(), saleId, List.of());
            return sale;
        });
    }
}
