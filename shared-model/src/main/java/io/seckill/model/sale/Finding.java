package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of one of a preflight's checks. */
public record Finding(
        Check check,
        Code code,
        Result result,
        @Doc("In English, for people") String detail,

        @Doc("What the detail mentions, in its order: numbers, amounts in minor units, names and ids")
        List<String> values) {

    /** From best to worst. */
    public enum Result {
        READY,
        ATTENTION,
        BLOCKED
    }

    public enum Check {
        STOCK,
        PRICE,
        PICTURE,
        START,
        ACCESS,
        PAYMENT,
        SIGN_IN,
        NOTICES,
        GATE,
        SERVICES,
        WORKERS,
        CLOCKS
    }

    public enum Code {
        STOCK_FROZEN(Check.STOCK, Result.READY),
        DRAFT(Check.STOCK, Result.BLOCKED),
        PRODUCT_TWICE(Check.STOCK, Result.ATTENTION),

        PRICE_USUAL(Check.PRICE, Result.READY),
        PRICE_FAR_BELOW(Check.PRICE, Result.ATTENTION),
        PRICE_ZERO(Check.PRICE, Result.ATTENTION),

        PICTURED(Check.PICTURE, Result.READY),
        NO_PICTURE(Check.PICTURE, Result.ATTENTION),

        USUAL_HOUR(Check.START, Result.READY),
        ODD_HOUR(Check.START, Result.ATTENTION),
        PAUSED(Check.START, Result.ATTENTION),

        FAIR_START(Check.START, Result.READY),
        LOBBY_TOO_SHORT(Check.START, Result.ATTENTION),
        CLAIM_TOO_SHORT(Check.START, Result.ATTENTION),
        OPEN_TO_ALL(Check.ACCESS, Result.READY),
        RESTRICTED(Check.ACCESS, Result.READY),
        NO_GUESTS(Check.ACCESS, Result.BLOCKED),

        PAYABLE(Check.PAYMENT, Result.READY),
        PRETEND_PAYMENTS(Check.PAYMENT, Result.ATTENTION),
        NO_WAY_TO_PAY(Check.PAYMENT, Result.BLOCKED),
        CURRENCY_NOT_TAKEN(Check.PAYMENT, Result.BLOCKED),
        UNDER_SMALLEST_CHARGE(Check.PAYMENT, Result.BLOCKED),
        NO_PUBLIC_URL(Check.PAYMENT, Result.BLOCKED),

        SIGN_IN_OPEN(Check.SIGN_IN, Result.READY),
        SIGN_UP_CLOSED(Check.SIGN_IN, Result.ATTENTION),
        NO_SIGN_IN(Check.SIGN_IN, Result.BLOCKED),

        WINNERS_TOLD(Check.NOTICES, Result.READY),
        WINNERS_NOT_TOLD(Check.NOTICES, Result.ATTENTION),
        WAITING_WINNERS_NOT_TOLD(Check.NOTICES, Result.BLOCKED),
        MAIL_TOO_SLOW(Check.NOTICES, Result.ATTENTION),

        GATE_LOADED(Check.GATE, Result.READY),
        GATE_NOT_LOADED(Check.GATE, Result.ATTENTION),
        BOOKS_UNBALANCED(Check.GATE, Result.BLOCKED),

        SERVICES_UP(Check.SERVICES, Result.READY),
        REDIS_DURABILITY_UNKNOWN(Check.SERVICES, Result.ATTENTION),
        REDIS_NOT_DURABLE(Check.SERVICES, Result.ATTENTION),
        TROUBLES(Check.SERVICES, Result.ATTENTION),
        SERVICE_DOWN(Check.SERVICES, Result.BLOCKED),

        WORKERS_STORING(Check.WORKERS, Result.READY),
        WORKER_STALLED(Check.WORKERS, Result.ATTENTION),
        NO_WORKER(Check.WORKERS, Result.BLOCKED),

        CLOCKS_AGREE(Check.CLOCKS, Result.READY),
        CLOCKS_APART(Check.CLOCKS, Result.ATTENTION);

        private final Check check;
        private final Result result;

        Code(Check check, Result result) {
            this.check = check;
            this.result = result;
        }

        /** The detail has a {@code %s} for each value. */
        @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of every client.
        public Finding found(String detail, Object... values) {
            return new Finding(
                    check,
                    this,
                    result,
                    detail.formatted(values),
                    Stream.of(values).map(String::valueOf).toList());
        }
    }
}
