package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.SmsNotices;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When a notice is true, how urgent it is, and what its waiting does to a hold. */
final class Rules {
    static final Duration REMINDER_LEAD = Duration.ofMinutes(15);
    static final long LONGEST_WARNING_MILLIS = Duration.ofHours(1).toMillis();
    /** A shopper is warned when this part of their time is left. */
    static final int WARNING_PART = 3;

    /** For {@code IN}, by which MySQL reads the due rows of each priority as a range. */
    static final String PRIORITIES = "(0, 1, 2, 3, 4)";

    private static final int PATIENCE_PART = 5;
    private static final long LONGEST_EXTENSION_MILLIS = Duration.ofHours(1).toMillis();

    private Rules() {}

    /** Lowest first. */
    static int priority(NoticeKind kind) {
        return switch (kind) {
            case WON, TURN, TROUBLE, TROUBLE_OVER -> 0;
            case LAPSING, REMINDER, SALE_MOVED, SALE_CANCELLED -> 1;
            case RECEIPT, SHIPPED, REFUNDED -> 2;
            case HELD -> 3;
            case ENTERED, NOT_DRAWN -> 4;
        };
    }

    static boolean goesBySms(NoticeKind kind, SmsNotices chosen) {
        return chosen == SmsNotices.ALL
                || (chosen == SmsNotices.URGENT
                        && switch (kind) {
                            case WON, TURN, LAPSING, REMINDER -> true;
                            default -> false;
                        });
    }

    /** The order is null for someone who only wanted a reminder. */
    static boolean isTrue(
            NoticeKind kind, SaleRow sale, @Nullable OrderRow order, @Nullable String detail, long nowMillis) {
        boolean ahead = sale.phase() == Phase.LIVE && nowMillis < sale.endsAt();
        if (order == null) {
            return switch (kind) {
                case REMINDER -> ahead && nowMillis < sale.startsAt();
                case SALE_MOVED -> ahead && !requireNonNull(detail).startsWith(sale.startsAt() + " ");
                default -> kind == NoticeKind.SALE_CANCELLED;
            };
        }
        OrderStatus status = order.status();
        Long expiresAt = order.expiresAt();
        return switch (kind) {
            case ENTERED -> status == OrderStatus.ENTERED;
            case WON, TURN, HELD -> status == OrderStatus.HELD && (expiresAt == null || nowMillis < expiresAt);
            case LAPSING ->
                status == OrderStatus.HELD && !order.unclaimed() && expiresAt != null && nowMillis < expiresAt;
            // In a fair start, those who wait are at the page, and may have their turn within minutes.
            case NOT_DRAWN ->
                !sale.isFairStart()
                        && (status == OrderStatus.WAITLISTED || (status == OrderStatus.EXPIRED && expiresAt == null));
            case RECEIPT, SHIPPED -> status == OrderStatus.PAID;
            case SALE_MOVED ->
                ahead && status == OrderStatus.ENTERED && !(sale.startsAt() + " " + sale.endsAt()).equals(detail);
            case REFUNDED, SALE_CANCELLED -> status != OrderStatus.REJECTED;
            case REMINDER, TROUBLE, TROUBLE_OVER -> false;
        };
    }

    /** Not before this. A hold's deadline may have moved since its warning was planned. */
    static long dueAt(NoticeKind kind, SaleRow sale, @Nullable OrderRow order) {
        return kind == NoticeKind.LAPSING && order != null && order.expiresAt() != null
                ? order.expiresAt() - Math.min(windowMillis(sale) / WARNING_PART, LONGEST_WARNING_MILLIS)
                : 0;
    }

    /**
     * When a winner who has not been told gets more time; 0 for never. A buyer has seen their order, and a turn that must be
     * claimed is short so that it keeps nobody else waiting.
     */
    static long extendAt(NoticeKind kind, SaleRow sale, long heldAtMillis) {
        boolean unaware = kind == NoticeKind.WON || kind == NoticeKind.TURN;
        return unaware && windowMillis(sale) > 0 && !sale.isFairStart()
                ? heldAtMillis + windowMillis(sale) / PATIENCE_PART
                : 0;
    }

    static long extensionMillis(SaleRow sale) {
        return Math.min(windowMillis(sale), LONGEST_EXTENSION_MILLIS);
    }

    private static long windowMillis(SaleRow sale) {
        return requireNonNullElse(sale.paymentWindowSeconds(), 0) * 1000L;
    }
}
