package io.seckill.console.preflight;

import io.seckill.model.sale.Finding;
import org.jspecify.annotations.Nullable;

/** Where a finding is put right. */
enum Fix {
    SCHEDULE_DRAFT,
    EDIT_SALE,
    OPEN_SCHEDULE,
    ADD_PICTURE,
    SET_UP_PAYMENTS,
    STATE_ADDRESS,
    SET_UP_SIGN_IN,
    SET_UP_NOTICES,
    PRELOAD,
    WATCH_LIVE,
    REHEARSE;

    /** Null where there is nothing to do, or it is done outside the console, as the finding says. */
    static @Nullable Fix of(Finding.Code code) {
        return switch (code) {
            case DRAFT -> SCHEDULE_DRAFT;
            case PRODUCT_TWICE -> OPEN_SCHEDULE;
            case PRICE_FAR_BELOW,
                    PRICE_ZERO,
                    ODD_HOUR,
                    LOBBY_TOO_SHORT,
                    CLAIM_TOO_SHORT,
                    NO_GUESTS,
                    UNDER_SMALLEST_CHARGE -> EDIT_SALE;
            case NO_PICTURE -> ADD_PICTURE;
            case PRETEND_PAYMENTS, NO_WAY_TO_PAY, CURRENCY_NOT_TAKEN -> SET_UP_PAYMENTS;
            case NO_PUBLIC_URL -> STATE_ADDRESS;
            case SIGN_UP_CLOSED, NO_SIGN_IN -> SET_UP_SIGN_IN;
            case WINNERS_NOT_TOLD, WAITING_WINNERS_NOT_TOLD, MAIL_TOO_SLOW -> SET_UP_NOTICES;
            case GATE_NOT_LOADED -> PRELOAD;
            case PAUSED, BOOKS_UNBALANCED, TROUBLES, SERVICE_DOWN, WORKER_STALLED, NO_WORKER -> WATCH_LIVE;
            default -> null;
        };
    }
}
