package io.seckill.server.books;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.webhook.WebhookEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How units enter a sale and leave it unsold. */
public final class Supply {
    private Supply() {}

    /** Why the sale can be neither paused nor resumed; null while it runs. */
    public static @Nullable Problem whyNotRunning(BookedSale sale, long nowMillis) {
        if (sale.phase() == Phase.DRAFT) {
            return Problem.of(ErrorCode.WRONG_STATE, "The sale is a draft; schedule it first", null);
        }
        return sale.whyShut(nowMillis) == ErrorCode.ENDED
                ? Problem.of(ErrorCode.ENDED, ErrorCode.ENDED.title(), null)
                : null;
    }

    /** Why its stock cannot change by so much; null while it runs or has a waitlist to serve. */
    public static @Nullable Problem whyFixed(BookedSale sale, int delta, long nowMillis) {
        if (delta < 0 && sale.phase() == Phase.LIVE && sale.awaitsLine() && !sale.isBeforeSealing(nowMillis)) {
            return Problem.of(
                    ErrorCode.WRONG_STATE, "The lobby is being drawn for these units; try again in a moment", null);
        }
        return sale.phase() == Phase.WAITLIST ? null : whyNotRunning(sale, nowMillis);
    }

    /** Freezes units of the product for the sale. */
    public static List<Effect> add(SaleBook book, int units, @Nullable String operation) {
        List<Effect> effects = new ArrayList<>();
        effects.add(new Effect.Move(Account.PRODUCT, Account.AVAILABLE, units, operation));
        effects.addAll(Turns.offer(book, units));
        return effects;
    }

    /** Gives units back to the product. If the gate is selling them, it must have set them aside first. */
    public static Ruling remove(SaleBook book, int units, String operation) {
        return units > book.available()
                ? new Ruling.Refused(tooFewToRemove(book.available()))
                : new Ruling.Granted(List.of(
                        new Effect.Move(Account.AVAILABLE, Account.PRODUCT, units, operation), new Effect.Free(0)));
    }

    public static Problem tooFewToRemove(int available) {
        return Problem.of(
                ErrorCode.NOT_ENOUGH_STOCK,
                "Only " + available + " units can be removed; the rest are queued, held or paid",
                "delta");
    }

    /** For a sale whose gate has just been shut and drained. */
    public static List<Effect> afterGate(SaleBook book) {
        if (book.sale().isDraw() || book.sale().awaitsLine()) {
            return List.of(new Effect.Advance(Phase.DRAWING));
        }
        return book.sale().waitlistEndsAt() == null ? close(book) : Turns.openList(book);
    }

    static List<Effect> close(SaleBook book) {
        return List.of(
                new Effect.Advance(Phase.CLOSED),
                new Effect.Move(Account.AVAILABLE, Account.RETURNED, book.available(), null),
                new Effect.Notice(WebhookEvent.SALE_ENDED, List.of()));
    }
}
