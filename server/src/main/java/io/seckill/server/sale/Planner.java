package io.seckill.server.sale;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.StockChange;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A sale's life before it starts: creating, editing, copying, scheduling and deleting it. Calls await. */
public record Planner(Ledger ledger, Controls controls) {
    /** An edit must reach the gate and every node before anyone can buy on the old terms. */
    private static final long EDIT_MARGIN_MILLIS = 500;

    void create(long saleId, NewSale terms) {
        SaleRow sale = ledger.transaction(books -> {
            GateRow gate = terms.campaignId() == null
                    ? newGate(books, saleId)
                    : Campaigns.lock(books, Ids.CAMPAIGN.parse(terms.campaignId()))
                            .orElseThrow(() -> Refusal.badField("campaignId", "names no campaign"));
            return add(books, saleId, gate, terms, "");
        });
        controls.preloadIfDue(sale);
    }

    /** The gate of a sale that is in no campaign has the sale's id. */
    public static GateRow newGate(Books books, long id) {
        books.sql().update("INSERT INTO gates (id) VALUES (?)", id);
        books.lock(List.of(id), List.of());
        return books.findGate(id).orElseThrow();
    }

    static SaleRow add(Books books, long saleId, GateRow gate, NewSale terms, String prefix) {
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

    private static SaleRow plan(Books books, long saleId, int stock) {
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

    void edit(long saleId, UnaryOperator<NewSale> edit) {
        // Only the gate can give up units that it has, so a smaller stock is asked of it before the other terms change.
        int excess = ledger.onSale(saleId, (books, sale) -> {
            NewSale terms = checkedEdit(books, sale, edit);
            return sale.phase() == Phase.LIVE ? sale.stock() - terms.stock() : 0;
        });
        if (excess > 0) {
            controls.changeStock(saleId, new StockChange(-excess, null));
        }
        SaleRow edited = ledger.onSale(saleId, (books, sale) -> apply(books, sale, checkedEdit(books, sale, edit)));
        controls.preloadIfDue(edited);
        controls.keeper().confirm(edited.gateId());
    }

    private static NewSale checkedEdit(Books books, SaleRow sale, UnaryOperator<NewSale> edit) {
        checkEditable(sale, books.nowMillis());
        NewSale present = Terms.of(sale, books.gate(sale));
        NewSale terms = edit.apply(present);
        Terms.check(terms, books.gate(sale), books.nowMillis(), "");
        if (!Objects.equals(terms.campaignId(), present.campaignId())) {
            throw Refusal.badField("campaignId", "cannot change; create the sale in the other campaign");
        }
        if (!present.draft() && !terms.productId().equals(present.productId())) {
            throw Refusal.badField("productId", "cannot change once stock is frozen");
        }
        if (!present.draft() && terms.draft()) {
            throw Refusal.badField("draft", "cannot be set once stock is frozen; end the sale and copy it");
        }
        if (terms.option() != null) {
            Campaigns.checkOption(
                    SaleRow.ofGate(books.sql(), sale.gateId()).stream()
                            .filter(other -> other.id() != sale.id())
                            .toList(),
                    terms,
                    "");
        }
        return terms;
    }

    private static void checkEditable(SaleRow sale, long nowMillis) {
        if (sale.phase() != Phase.DRAFT
                && (sale.phase() != Phase.LIVE || nowMillis >= sale.startsAt() - EDIT_MARGIN_MILLIS)) {
            throw new Refusal(ErrorCode.WRONG_STATE, "A sale can be edited only until it starts");
        }
    }

    private static SaleRow apply(Books books, SaleRow sale, NewSale terms) {
        boolean draft = sale.phase() == Phase.DRAFT;
        Terms.update(
                books.sql(),
                sale.id(),
                terms,
                draft ? Terms.checkProduct(books.sql(), terms, terms.draft(), "") : sale.currency());
        if (terms.option() != null) {
            shareWithOtherSizes(books, sale, terms);
        }
        if (draft) {
            return terms.draft() ? plan(books, sale.id(), terms.stock()) : goLive(books, sale.id(), terms.stock());
        }
        if (terms.stock() > sale.stock()) {
            books.stock(sale, terms.stock() - sale.stock(), null);
        }
        return books.publish(sale.id());
    }

    private static void shareWithOtherSizes(Books books, SaleRow sale, NewSale terms) {
        for (SaleRow size : SaleRow.ofGate(books.sql(), sale.gateId())) {
            boolean ended = size.phase().compareTo(Phase.LIVE) > 0;
            if (!ended && !Campaigns.sharesTerms(size, terms)) {
                checkEditable(size, books.nowMillis());
                if (size.phase() == Phase.LIVE) {
                    Terms.checkSchedulable(terms, books.nowMillis(), "");
                }
                books.sql()
                        .update(
                                "UPDATE sales SET waitlist_ends_at = waitlist_ends_at + ? - ends_at, starts_at = ?, ends_at = ?, zone = ?, captcha = ? WHERE id = ?",
                                terms.endsAt().toEpochMilli(),
                                terms.startsAt().toEpochMilli(),
                                terms.endsAt().toEpochMilli(),
                                terms.zone(),
                                terms.captcha(),
                                size.id());
                books.publish(size.id());
            }
        }
    }

    void copy(long saleId, long copyId, SaleCopy when) {
        create(copyId, ledger.onSale(saleId, (books, sale) -> {
            if (!sale.policy().listed()) {
                throw new Refusal(ErrorCode.WRONG_STATE, "A rehearsal cannot be copied");
            }
            return Terms.copy(Terms.of(sale, books.gate(sale)), when);
        }));
    }

    void deleteDraft(long saleId) {
        ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() != Phase.DRAFT) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE, "Only a draft can be deleted; a scheduled sale is ended instead");
            }
            books.sql().update("UPDATE sales SET phase = 'deleted', stock = 0, available = 0 WHERE id = ?", saleId);
            return sale;
        });
    }
}
