package io.seckill.console.payments;

import io.seckill.console.ui.Tone;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.DisputeState;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.PaymentState;

/** The colours of the states of money. */
final class Tones {

    private Tones() {}

    static Tone of(PaymentState state) {
        return switch (state) {
            case KEPT -> Tone.SUCCESS;
            case OWED -> Tone.WARNING;
            case REFUNDED -> Tone.NEUTRAL;
        };
    }

    static Tone of(PaymentRefund refund) {
        return switch (refund.state()) {
            case PENDING -> Tone.ACCENT;
            case SUCCEEDED -> Tone.SUCCESS;
            case FAILED -> refund.owedMinor() > 0 ? Tone.DANGER : Tone.NEUTRAL;
        };
    }

    static Tone of(DisputeState state) {
        return switch (state) {
            case OPEN -> Tone.DANGER;
            case LOST -> Tone.NEUTRAL;
            case WON -> Tone.SUCCESS;
        };
    }

    static Tone of(AttemptState state) {
        return switch (state) {
            case QUEUED, OPEN -> Tone.ACCENT;
            case PAID -> Tone.SUCCESS;
            case FAILED -> Tone.WARNING;
            case SUPERSEDED, CLOSED -> Tone.NEUTRAL;
        };
    }
}
