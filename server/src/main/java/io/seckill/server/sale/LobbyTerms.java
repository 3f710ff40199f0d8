package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewSale;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules for the terms that only a fair start has. */
final class LobbyTerms {
    private LobbyTerms() {}

    static boolean isFairStart(NewSale terms) {
        return terms.allocation() == Allocation.FAIR_START;
    }

    static @Nullable Long opensAt(NewSale terms) {
        return isFairStart(terms)
                ? requireNonNullElse(terms.lobbyOpensAt(), terms.startsAt().minus(NewSale.LOBBY))
                        .toEpochMilli()
                : null;
    }

    static @Nullable Integer claimSeconds(NewSale terms) {
        return isFairStart(terms) ? requireNonNullElse(terms.claimSeconds(), NewSale.CLAIM_SECONDS) : null;
    }

    /** Null where it is the default, so that it follows an edit of the start or of the allocation. */
    static @Nullable Instant statedOpening(SaleRow sale) {
        boolean usual = !sale.isFairStart() || sale.opensAt() == sale.startsAt() - NewSale.LOBBY.toMillis();
        return usual ? null : Instant.ofEpochMilli(sale.opensAt());
    }

    static @Nullable Integer statedClaimSeconds(SaleRow sale) {
        FairStart fair = sale.fairStart();
        return fair == null || fair.claimSeconds() == NewSale.CLAIM_SECONDS ? null : fair.claimSeconds();
    }

    /** A lobby with no stated time opens with that of the other sizes, and otherwise not in the past. */
    static NewSale ofNewSale(Books books, GateRow gate, NewSale terms) {
        if (!isFairStart(terms) || terms.lobbyOpensAt() != null) {
            return terms;
        }
        long usual = requireNonNull(opensAt(terms));
        long own = terms.draft()
                ? usual
                : Math.clamp(books.nowMillis(), usual, terms.startsAt().toEpochMilli());
        List<SaleRow> sizes =
                gate.campaignKind() == CampaignKind.SIZES ? SaleRow.ofGate(books.sql(), gate.id()) : List.of();
        long opensAt = sizes.stream()
                .filter(size -> size.isFairStart()
                        && size.startsAt() == terms.startsAt().toEpochMilli())
                .map(SaleRow::opensAt)
                .findFirst()
                .orElse(own);
        return terms.asFairStart(Instant.ofEpochMilli(opensAt), terms.claimSeconds());
    }

    static boolean areShared(SaleRow size, NewSale terms) {
        FairStart fair = size.fairStart();
        return fair == null
                ? !isFairStart(terms)
                : Objects.equals(opensAt(terms), fair.lobbyOpensAt())
                        && Objects.equals(claimSeconds(terms), fair.claimSeconds());
    }

    static void check(NewSale terms, String prefix) {
        if (!isFairStart(terms) && (terms.lobbyOpensAt() != null || terms.claimSeconds() != null)) {
            throw Refusal.badField(
                    prefix + (terms.lobbyOpensAt() != null ? "lobbyOpensAt" : "claimSeconds"),
                    "is only for a fair start");
        }
        if (terms.lobbyOpensAt() != null && terms.lobbyOpensAt().isAfter(terms.startsAt())) {
            throw Refusal.badField(prefix + "lobbyOpensAt", "must not be after startsAt");
        }
    }

    /** Entries would be left with no draw. The margin is the time that an edit may take to reach the gate. */
    static void checkAllocation(Books books, SaleRow sale, NewSale terms, long marginMillis) {
        if (sale.phase() == Phase.LIVE
                && sale.isFairStart()
                && !isFairStart(terms)
                && (books.nowMillis() >= sale.opensAt() - marginMillis
                        || books.sql().number("SELECT entrants FROM sales WHERE id = ?", sale.id()) > 0)) {
            throw new Refusal(
                    Problem.of(
                            ErrorCode.WRONG_STATE, "allocation cannot change once the lobby has opened", "allocation"),
                    1);
        }
    }
}
