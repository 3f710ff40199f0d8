package io.seckill.server.sale;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.StockChange;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Changes a sale's terms: any of them until it starts, and a few while it runs. Calls await. */
record Edits(Ledger ledger, Controls controls) {
    /** An edit must reach the gate and every node before the start or the end that it moves. */
    private static final long MARGIN_MILLIS = 500;

    /** The gate counts a lobby's entries under their slot's start, and so must count them anew when that moves. */
    private record Edited(SaleRow sale, boolean movedSlot) {}

    void edit(long saleId, UnaryOperator<NewSale> edit) {
        // Only the gate can give up units that it has, so a smaller stock is asked of it before the other terms change.
        int excess = ledger.onSale(saleId, (books, sale) -> {
            NewSale terms = checked(books, sale, edit);
            return sale.phase() == Phase.LIVE ? sale.stock() - terms.stock() : 0;
        });
        if (excess > 0) {
            controls.changeStock(saleId, new StockChange(-excess, null));
        }
        Edited edited = ledger.onSale(saleId, (books, sale) -> {
            SaleRow after = apply(books, sale, checked(books, sale, edit));
            GateRow gate = books.gate(sale);
            return new Edited(
                    after,
                    after.isFairStart()
                            && after.startsAt() != sale.startsAt()
                            && gate.loaded()
                            && gate.slotLimit() != null);
        });
        controls.preloadIfDue(edited.sale);
        controls.keeper().confirm(edited.sale.gateId());
        if (edited.movedSlot) {
            controls.keeper().rebuild(edited.sale.gateId());
        }
    }

    private static NewSale checked(Books books, SaleRow sale, UnaryOperator<NewSale> edit) {
        GateRow gate = books.gate(sale);
        NewSale present = Terms.of(sale, gate);
        NewSale terms = edit.apply(present);
        checkTimely(sale, present, terms, books.nowMillis());
        LobbyTerms.checkAllocation(books, sale, terms, MARGIN_MILLIS);
        Terms.checkConsistent(terms, gate, "");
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
            Campaigns.checkOption(otherSizes(books, sale), terms, "");
        }
        return terms;
    }

    private static void checkTimely(SaleRow sale, NewSale present, NewSale terms, long nowMillis) {
        if (sale.phase() == Phase.DRAFT
                || (sale.phase() == Phase.LIVE && nowMillis < sale.startsAt() - MARGIN_MILLIS)) {
            if (!sale.policy().listed()) {
                checkOnly(List.of("startsAt"), present, terms, "in a rehearsal");
            }
            if (!terms.draft()) {
                Terms.checkSchedulable(terms, nowMillis, "");
            }
            return;
        }
        if (sale.phase() != Phase.LIVE
                || nowMillis >= sale.endsAt() - MARGIN_MILLIS
                || !sale.policy().listed()) {
            throw new Refusal(ErrorCode.WRONG_STATE, "A sale that has ended, or a rehearsal, cannot be edited");
        }
        checkOnly(NewSale.CORRECTABLE, present, terms, "after the start");
        if (terms.endsAt().toEpochMilli() <= nowMillis + MARGIN_MILLIS) {
            throw Refusal.badField("endsAt", "is in the past; to stop the sale now, end it");
        }
        if (sale.outsideSource() != null && terms.endsAt().isAfter(present.endsAt())) {
            throw refusal(
                    "endsAt",
                    "cannot be later in a draw with an outside value, which must stay unknown until the close");
        }
    }

    private static void checkOnly(List<String> changeable, NewSale present, NewSale terms, String when) {
        JsonNode before = Json.MAPPER.valueToTree(present);
        Json.MAPPER.valueToTree(terms).forEachEntry((field, value) -> {
            if (!changeable.contains(field) && !value.equals(before.get(field))) {
                throw refusal(field, "cannot change " + when + "; only " + String.join(", ", changeable) + " can");
            }
        });
    }

    private static Refusal refusal(String field, String fault) {
        return new Refusal(Problem.of(ErrorCode.WRONG_STATE, field + " " + fault, field), 1);
    }

    private static SaleRow apply(Books books, SaleRow sale, NewSale terms) {
        if (terms.option() != null) {
            shareWithOtherSizes(books, sale, terms);
        }
        if (sale.phase() == Phase.DRAFT) {
            Terms.update(books.sql(), sale.id(), terms, Terms.checkProduct(books.sql(), terms, terms.draft(), ""));
            return terms.draft()
                    ? Planner.plan(books, sale.id(), terms.stock())
                    : Planner.goLive(books, sale.id(), terms.stock());
        }
        if (terms.priceMinor() != sale.priceMinor()) {
            books.sql()
                    .update("UPDATE sales SET first_price_minor = ? WHERE id = ?", sale.firstPriceMinor(), sale.id());
        }
        // A lone variant keeps the size that its orders were sold under.
        NewSale named = terms.option() == null ? terms.placed(terms.campaignId(), sale.option()) : terms;
        Terms.update(books.sql(), sale.id(), named, sale.currency());
        if (terms.stock() > sale.stock()) {
            books.stock(sale, terms.stock() - sale.stock(), null);
        }
        return publish(books, sale);
    }

    private static List<SaleRow> otherSizes(Books books, SaleRow sale) {
        return SaleRow.ofGate(books.sql(), sale.gateId()).stream()
                .filter(other -> other.id() != sale.id())
                .toList();
    }

    private static void shareWithOtherSizes(Books books, SaleRow sale, NewSale terms) {
        for (SaleRow size : otherSizes(books, sale)) {
            if (size.phase().compareTo(Phase.LIVE) <= 0 && !Campaigns.sharesTerms(size, terms)) {
                NewSale present = Terms.of(size, books.gate(sale));
                NewSale shared = Terms.sharing(present, terms);
                checkTimely(size, present, shared, books.nowMillis());
                LobbyTerms.checkAllocation(books, size, shared, MARGIN_MILLIS);
                Terms.update(books.sql(), size.id(), shared, size.currency());
                publish(books, size);
            }
        }
    }

    private static SaleRow publish(Books books, SaleRow before) {
        SaleRow after = books.publish(before.id());
        if (after.phase() == Phase.LIVE
                && (after.startsAt() != before.startsAt() || after.endsAt() != before.endsAt())) {
            books.note(WebhookEvent.SALE_MOVED, after, 0, 0, before.startsAt() + " " + before.endsAt());
        }
        return after;
    }
}
