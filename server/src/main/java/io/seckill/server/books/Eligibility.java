package io.seckill.server.books;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Allowance;
import io.seckill.model.sale.SaleAccess;
import org.jspecify.annotations.Nullable;

/** May this shopper have these units now? {@code reserve.lua} gives the same answers to a purchase. */
public final class Eligibility {

    /** What counts against a shopper with no live order in the sale. The units are those of their campaign's live orders. */
    public record Standing(int lapses, int slotUnits, int campaignUnits) {}

    /** The most units for a shopper in a campaign's slot, and in all of it. Sizes also share one entry in a lobby. */
    public record Limits(@Nullable Integer slot, @Nullable Integer campaign, boolean sizes) {
        public static final Limits NONE = new Limits(null, null, false);

        public boolean allow(Standing shopper, int quantity) {
            return quantity <= room(shopper);
        }

        int room(Standing shopper) {
            return Math.min(
                    slot == null ? Integer.MAX_VALUE : slot - shopper.slotUnits,
                    campaign == null ? Integer.MAX_VALUE : campaign - shopper.campaignUnits);
        }
    }

    public sealed interface Answer {
        /** The status is held, entered or waitlisted. */
        record Yes(OrderStatus status) implements Answer {}

        record No(ErrorCode code) implements Answer {}

        /** Nobody buys at a price other than the one that they say they saw. Any other refusal comes first. */
        default Answer atPrice(BookedSale sale, @Nullable Long seenPriceMinor) {
            return this instanceof Yes && seenPriceMinor != null && seenPriceMinor != sale.priceMinor()
                    ? new No(ErrorCode.PRICE_CHANGED)
                    : this;
        }
    }

    private Eligibility() {}

    /** Whether the sale's access lets a shopper in. Once they have an order, it is theirs whatever becomes of the access. */
    public static boolean mayEnter(BookedSale sale, @Nullable String code, boolean isGuest, long nowMillis) {
        SaleAccess access = sale.access();
        return access.isPublic(nowMillis) || (isGuest && access.guestList()) || (code != null && access.hasCode(code));
    }

    /** The largest order that the limits leave to a shopper with no live order in the sale. */
    public static Allowance allowance(BookedSale sale, Limits limits, Standing shopper, long nowMillis) {
        if (shopper.lapses >= sale.maxLapsedHolds()) {
            return new Allowance(0, Allowance.Obstacle.LAPSES);
        }
        boolean hasEntry = limits.sizes && shopper.campaignUnits > 0 && sale.isBeforeSealing(nowMillis);
        int quantity = hasEntry ? 0 : Math.min(sale.maxQuantity(), limits.room(shopper));
        return quantity > 0 ? new Allowance(quantity, null) : new Allowance(0, Allowance.Obstacle.CAMPAIGN_LIMIT);
    }

    /** For a shopper whom the door has let in, so not a banned or an erased one. */
    public static Answer toBuy(
            BookedSale sale,
            int available,
            boolean othersWait,
            Limits limits,
            Standing shopper,
            int quantity,
            boolean wouldWait,
            long nowMillis) {
        ErrorCode shut = sale.whyShut(nowMillis);
        if (shut != null) {
            return new Answer.No(shut);
        }
        if (quantity > allowance(sale, limits, shopper, nowMillis).quantity()) {
            return new Answer.No(ErrorCode.LIMIT_REACHED);
        }
        boolean enters = sale.isDraw() || sale.isBeforeSealing(nowMillis);
        if (sale.isFairStart() && !enters) {
            boolean waits = sale.awaitsLine() || othersWait || quantity > available;
            return new Answer.Yes(waits ? OrderStatus.WAITLISTED : OrderStatus.HELD);
        }
        // Until it is drawn, all of the stock is available, so no entry can ask for more.
        if (quantity <= available) {
            return new Answer.Yes(enters ? OrderStatus.ENTERED : OrderStatus.HELD);
        }
        if (wouldWait && sale.waitlistEndsAt() != null && !enters) {
            return new Answer.Yes(OrderStatus.WAITLISTED);
        }
        return new Answer.No(available == 0 ? ErrorCode.SOLD_OUT : ErrorCode.NOT_ENOUGH_STOCK);
    }

    /** Whether the waitlist is given units, were the sale not paused. */
    static boolean listIsOpen(BookedSale sale, long nowMillis) {
        Long closesAt = sale.waitlistEndsAt();
        return closesAt != null
                && nowMillis < closesAt
                && !sale.awaitsLine()
                && (sale.phase() == Phase.WAITLIST || !(sale.pastGate() || sale.isDraw()));
    }

    static boolean turnsAreGiven(BookedSale sale, long nowMillis) {
        return listIsOpen(sale, nowMillis) && sale.whyShut(nowMillis) != ErrorCode.PAUSED;
    }
}
