package io.seckill.server.live;

import io.seckill.model.ErrorCode;
import io.seckill.model.live.Outcomes;
import org.jspecify.annotations.Nullable;

/** How a request was answered; {@link Outcomes} describes each. Stored tallies depend on this order. */
enum Outcome {
    WON,
    REPEATED,
    OK,
    SOLD_OUT,
    REFUSED,
    INVALID,
    LIMITED,
    UNAVAILABLE,
    FAILED;

    static final int COUNT = values().length;

    static Outcome of(Step step, int status, @Nullable ErrorCode code) {
        if (status < 400) {
            return step != Step.BUY ? OK : status == 202 ? WON : REPEATED;
        }
        if (code == ErrorCode.SOLD_OUT) {
            return SOLD_OUT;
        }
        if (code == ErrorCode.BANNED) {
            return LIMITED;
        }
        return switch (status) {
            case 409 -> REFUSED;
            case 429 -> LIMITED;
            case 503 -> UNAVAILABLE;
            default -> status < 500 ? INVALID : FAILED;
        };
    }
}
